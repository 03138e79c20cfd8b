package dev.twinstar.runtime.internal.database;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** MariaDB, which binds and reads as MySQL does. */
final class MariaDb extends MySql {
    MariaDb(Connection connection) throws SQLException {
        super("MariaDB", Dialect.MARIADB, connection);
    }

    @Override
    public boolean hasReturning() {
        return true;
    }

    /** Connector/J refuses {@code executeQuery} for a write, not knowing that MariaDB has RETURNING. */
    @Override
    public ResultSet executeQuery(PreparedStatement statement) throws SQLException {
        if (mariaDbDriver) {
            return super.executeQuery(statement);
        } else if (!statement.execute()) {
            throw new ValueException("the statement gives no rows");
        }
        return statement.getResultSet();
    }
}
