package dev.twinstar.runtime.internal.database;

import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a statement that was prepared and not run. {@code type} is empty if the driver's word is not reliable. */
public record DescribedColumn(String label, String type) {
    /** Gives a statement values of the types that a call would. */
    public interface Binder {
        void bind(PreparedStatement statement) throws SQLException;
    }

    /** The type of an expression is a guess until there are values, so only that of a table's column is taken. */
    static List<DescribedColumn> columns(@Nullable ResultSetMetaData metaData) throws SQLException {
        List<DescribedColumn> columns = new ArrayList<>();
        for (int i = 1; metaData != null && i <= metaData.getColumnCount(); i++) {
            String table = metaData.getTableName(i);
            columns.add(new DescribedColumn(
                    metaData.getColumnLabel(i), table == null || table.isEmpty() ? "" : metaData.getColumnTypeName(i)));
        }
        return columns;
    }
}
