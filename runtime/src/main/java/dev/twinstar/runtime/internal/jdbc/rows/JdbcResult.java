package dev.twinstar.runtime.internal.jdbc.rows;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.call.ColumnCursor;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.Result;
import dev.twinstar.runtime.internal.database.Vendor;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result set, with what it takes to read it. */
public record JdbcResult(
        ResultSet results,
        CompiledStatement statement,
        Vendor vendor,
        @Nullable JsonCodec json) implements Result {
    @Override
    public boolean next() throws SQLException {
        return results.next();
    }

    @Override
    public int columnCount() throws SQLException {
        return results.getMetaData().getColumnCount();
    }

    @Override
    public List<String> labels() throws SQLException {
        ResultSetMetaData metaData = results.getMetaData();
        String[] labels = new String[metaData.getColumnCount()];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = metaData.getColumnLabel(i + 1);
        }
        return Arrays.asList(labels);
    }

    @Override
    public String mapKey(String label) {
        return vendor.mapKey(label);
    }

    @Override
    public ColumnCursor cursor(int[] positions) throws SQLException {
        return new JdbcCursor(results, results.getMetaData(), positions, vendor, json);
    }
}
