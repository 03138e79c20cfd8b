package dev.twinstar.runtime.internal.jdbc.rows;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.call.ColumnCursor;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.database.ResultColumn;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.spi.Row;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The columns of a result set, and how each is read. */
final class JdbcCursor extends ColumnCursor {
    private final ResultSet results;
    private final ResultSetMetaData metaData;
    private final Vendor vendor;

    // Made when first needed, since most records are read without either.
    private @Nullable JdbcRow row;
    private @Nullable ResultColumn @Nullable [] cells;

    JdbcCursor(
            ResultSet results, ResultSetMetaData metaData, int[] positions, Vendor vendor, @Nullable JsonCodec json) {
        super(positions, json);
        this.results = results;
        this.metaData = metaData;
        this.vendor = vendor;
    }

    @Override
    protected @Nullable ResultSet readableAs(@Nullable Kind[] kinds) throws SQLException {
        for (int i = 0; i < positions.length; i++) {
            Kind kind = kinds[i];
            if (positions[i] != i + 1 || (kind != null && !isDirect(i + 1, kind))) {
                return null;
            }
        }
        return results;
    }

    private boolean isDirect(int index, Kind kind) throws SQLException {
        return kind == Kind.STRING
                ? vendor.hasDirectText(metaData, index)
                : JdbcRow.serves(vendor.directKind(metaData, index), kind);
    }

    @Override
    public Row row() {
        if (row == null) {
            @Nullable Kind[] trusted = new Kind[positions.length];
            boolean[] trustedText = new boolean[positions.length];
            for (int i = 0; i < positions.length; i++) {
                try {
                    trusted[i] = positions[i] == 0 ? null : vendor.directKind(metaData, positions[i]);
                    trustedText[i] = positions[i] != 0 && vendor.hasDirectText(metaData, positions[i]);
                } catch (SQLException e) {
                    throw failure(i + 1, e);
                }
            }
            row = new JdbcRow(this, results, positions, trusted, trustedText);
        }
        return row;
    }

    private ResultColumn cell(int column) {
        if (cells == null) {
            cells = new ResultColumn[positions.length];
        }
        ResultColumn cell = cells[column - 1];
        if (cell == null) {
            cell = new ResultColumn(results, metaData, positions[column - 1]);
            cells[column - 1] = cell;
        }
        return cell;
    }

    @Override
    protected ColumnCursor skipping(int columns) {
        return new JdbcCursor(
                results, metaData, Arrays.copyOfRange(positions, columns, positions.length), vendor, json);
    }

    @Override
    protected @Nullable Object read(int column, Codec<?> codec) throws SQLException {
        ResultColumn cell = cell(column);
        return codec.kind() == Kind.ARRAY
                ? vendor.readArray(cell, codec.innerKinds().get(0))
                : vendor.read(cell, codec.kind());
    }

    @Override
    protected boolean isNull(int column) throws SQLException {
        return results.getObject(positions[column - 1]) == null;
    }

    @Override
    protected String label(int column) throws SQLException {
        return vendor.mapKey(cell(column).label());
    }
}
