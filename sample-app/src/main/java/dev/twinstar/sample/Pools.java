package dev.twinstar.sample;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;

/** Parallel steps need a connection each. On the tour's one connection they would take turns. */
final class Pools {
    private Pools() {}

    static HikariDataSource ofFour(String url) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setMaximumPoolSize(4);
        return new HikariDataSource(config);
    }
}
