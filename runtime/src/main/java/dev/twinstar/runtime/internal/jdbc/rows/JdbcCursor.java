package dev.twinstar.runtime.internal.jdbc.rows;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.call.ColumnCursor;
import dev.twinstar.runtime.internal.database.ResultColumn;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.spi.Row;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads any column of a result set as any type, exactly or not at all, in the way that its database needs. */
class JdbcCursor extends ColumnCursor {
    final ResultSet results;
    final ResultSetMetaData metaData;
    final Vendor vendor;

    // Made when first needed, since most records are read without either.
    private @Nullable JdbcRow row;
    private @Nullable ResultColumn @Nullable [] columns;

    JdbcCursor(
            ResultSet results, ResultSetMetaData metaData, int[] positions, Vendor vendor, @Nullable JsonCodec json) {
        super(positions, json);
        this.results = results;
        this.metaData = metaData;
        this.vendor = vendor;
    }

    @Override
    protected final @Nullable ResultSet readableAs(@Nullable Kind[] kinds) throws SQLException {
        for (int column = 1; column <= kinds.length; column++) {
            Kind kind = kinds[column - 1];
            if (positions[column - 1] != column || (kind != null && !isDirect(column, kind))) {
                return null;
            }
        }
        return results;
    }

    private boolean isDirect(int index, Kind kind) throws SQLException {
        return kind == Kind.STRING
                ? vendor.hasDirectText(metaData, index)
                : serves(vendor.directKind(metaData, index), kind);
    }

    static boolean serves(@Nullable Kind direct, Kind wanted) {
        return direct == wanted || (direct == Kind.INT && wanted == Kind.LONG);
    }

    @Override
    public final Row row() {
        if (row == null) {
            row = new JdbcRow(results, metaData, positions, vendor, json);
        }
        return row;
    }

    @Override
    protected final ColumnCursor skipping(int skipped) {
        return new JdbcCursor(
                results, metaData, Arrays.copyOfRange(positions, skipped, positions.length), vendor, json);
    }

    private ResultColumn column(int column) {
        if (columns == null) {
            columns = new ResultColumn[positions.length];
        }
        ResultColumn known = columns[column - 1];
        if (known == null) {
            known = new ResultColumn(results, metaData, positions[column - 1]);
            columns[column - 1] = known;
        }
        return known;
    }

    @Override
    protected final @Nullable Object read(int column, Codec<?> codec) throws SQLException {
        return vendor.read(column(column), codec);
    }

    @Override
    protected final boolean isNull(int column) throws SQLException {
        return results.getObject(positions[column - 1]) == null;
    }

    @Override
    protected final String label(int column) throws SQLException {
        return vendor.asWritten(column(column).label());
    }
}
