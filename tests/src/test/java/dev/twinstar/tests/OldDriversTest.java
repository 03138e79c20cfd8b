package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Proxies;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;

class OldDriversTest {
    private static Connection posingAs(Connection connection, int major, int minor) {
        return Proxies.around(
                Connection.class,
                connection,
                (method, arguments, call) -> !method.equals("getMetaData")
                        ? call.proceed()
                        : Proxies.around(
                                DatabaseMetaData.class, call.proceed(), (asked, none, answer) -> switch (asked) {
                                    case "getDriverMajorVersion" -> major;
                                    case "getDriverMinorVersion" -> minor;
                                    default -> answer.proceed();
                                }));
    }

    @OnDatabases({Db.POSTGRESQL, Db.MYSQL, Db.MARIADB, Db.SQLITE, Db.H2})
    void anOldDriverGetsOneWarning(TestDb db) throws SQLException {
        Logger logger = Logger.getLogger("dev.twinstar");
        List<String> logged = new ArrayList<>();
        logger.setFilter(record -> !logged.add(record.getMessage()));
        try (Connection connection = db.connect()) {
            Database.of(connection).withConnection(Connection::getAutoCommit);
            assertThat(logged).isEmpty();
            for (int i = 0; i < 2; i++) {
                Database.of(posingAs(connection, 1, 9)).withConnection(Connection::getAutoCommit);
            }
            assertThat(logged)
                    .singleElement()
                    .asString()
                    .contains(connection.getMetaData().getDriverName(), "or later");
        } finally {
            logger.setFilter(null);
        }
    }
}
