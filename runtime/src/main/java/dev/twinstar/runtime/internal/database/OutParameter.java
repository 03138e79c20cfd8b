package dev.twinstar.runtime.internal.database;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.CallableStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** An OUT value of a {@link CallableStatement}, which is read as if it were a column. */
final class OutParameter extends ResultColumn {
    private final CallableStatement statement;

    /** The class to ask for in place of any object, where the driver would give one of its own. */
    private final @Nullable Class<?> objectClass;

    OutParameter(CallableStatement statement, int index, int jdbcType, @Nullable Class<?> objectClass) {
        super(index, jdbcType);
        this.statement = statement;
        this.objectClass = objectClass;
    }

    @Override
    boolean hasZone() throws SQLException {
        return jdbcType() != Types.TIMESTAMP;
    }

    @Override
    boolean wasNull() throws SQLException {
        return statement.wasNull();
    }

    @Override
    public String label() {
        return String.valueOf(index);
    }

    @Override
    boolean getBoolean() throws SQLException {
        return statement.getBoolean(index);
    }

    @Override
    long getLong() throws SQLException {
        return statement.getLong(index);
    }

    @Override
    double getDouble() throws SQLException {
        return statement.getDouble(index);
    }

    @Override
    @Nullable
    BigDecimal getBigDecimal() throws SQLException {
        return statement.getBigDecimal(index);
    }

    @Override
    @Nullable
    Timestamp getTimestamp() throws SQLException {
        return statement.getTimestamp(index);
    }

    @Override
    byte @Nullable [] getBytes() throws SQLException {
        return statement.getBytes(index);
    }

    @Override
    @Nullable
    Array getArray() throws SQLException {
        return statement.getArray(index);
    }

    @Override
    @Nullable
    String string() throws SQLException {
        return statement.getString(index);
    }

    @Override
    @Nullable
    Object object() throws SQLException {
        return objectClass == null ? statement.getObject(index) : statement.getObject(index, objectClass);
    }

    @Override
    <T> @Nullable T object(Class<T> type) throws SQLException {
        return statement.getObject(index, type);
    }
}
