package dev.twinstar.peers.contenders;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandler;

/** A type handler for a type that is only read. MyBatis asks for columns by name. */
record MyBatisReader<T>(Column<T> column) implements TypeHandler<T> {
    interface Column<T> {
        T read(ResultSet row, String name) throws SQLException;
    }

    @Override
    public T getResult(ResultSet row, String name) throws SQLException {
        return column.read(row, name);
    }

    @Override
    public T getResult(ResultSet row, int index) throws SQLException {
        return column.read(row, row.getMetaData().getColumnLabel(index));
    }

    @Override
    public T getResult(CallableStatement call, int index) {
        throw new UnsupportedOperationException("No case calls a procedure");
    }

    @Override
    public void setParameter(PreparedStatement statement, int index, T value, JdbcType type) {
        throw new UnsupportedOperationException("No case writes this type");
    }
}
