package dev.twinstar.runtime.internal.jdbc.rows;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.call.ColumnCursor;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.Result;
import dev.twinstar.runtime.internal.database.ResultColumn;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Kind;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A procedure's OUT value as a result of one row and one column, so that the readers of columns serve for it. */
public record OutValue(
        String name,
        ResultColumn value,
        CompiledStatement statement,
        Vendor vendor,
        @Nullable JsonCodec json) implements Result {
    public <T extends @Nullable Object> T readWith(Reader<T> reader) throws SQLException {
        return reader.open(this).get();
    }

    /** The result is on its one row from the start. */
    @Override
    public boolean next() {
        return false;
    }

    @Override
    public int columnCount() {
        return 1;
    }

    @Override
    public List<String> labels() {
        return List.of(name);
    }

    @Override
    public String mapKey(String label) {
        return label;
    }

    @Override
    public ColumnCursor cursor(int[] positions) {
        return new ColumnCursor(positions, json) {
            @Override
            protected ColumnCursor skipping(int columns) {
                return this;
            }

            @Override
            protected @Nullable Object read(int column, Codec<?> codec) throws SQLException {
                return vendor.read(value, codec);
            }

            @Override
            protected boolean isNull(int column) throws SQLException {
                return vendor.read(value, Kind.OBJECT) == null;
            }

            @Override
            protected String label(int column) {
                return name;
            }
        };
    }
}
