package dev.twinstar.runtime.internal.database;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Warns, once for each, of a driver that is older than any with which values are known to be stored and read rightly. */
final class OldDrivers {
    private record Version(int major, int minor) {}

    /** By the name that the driver gives itself. */
    private static final Map<String, Version> OLDEST = Map.of(
            "PostgreSQL JDBC Driver", new Version(42, 7),
            "MariaDB Connector/J", new Version(3, 3),
            "MySQL Connector/J", new Version(8, 3),
            "SQLite JDBC", new Version(3, 45),
            "H2 JDBC Driver", new Version(2, 2));

    private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

    private OldDrivers() {}

    static void warnIfOld(DatabaseMetaData metaData) throws SQLException {
        String driver = String.valueOf(metaData.getDriverName());
        Version oldest = OLDEST.get(driver);
        if (oldest == null) {
            return;
        }
        int major = metaData.getDriverMajorVersion();
        boolean old =
                major < oldest.major || (major == oldest.major && metaData.getDriverMinorVersion() < oldest.minor);
        if (old && WARNED.add(driver)) {
            System.getLogger("dev.twinstar")
                    .log(
                            System.Logger.Level.WARNING,
                            driver + " " + metaData.getDriverVersion()
                                    + " may store or read values wrongly, such as a time"
                                    + " in a daylight-saving gap. Use " + oldest.major + "." + oldest.minor
                                    + " or later");
        }
    }
}
