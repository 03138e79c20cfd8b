package dev.twinstar.tests.support;

import com.alibaba.druid.filter.FilterAdapter;
import com.alibaba.druid.pool.DruidDataSource;
import com.p6spy.engine.spy.P6DataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What stands between Twinstar and the driver. {@code -Dwrapper=p6spy} or {@code -Dwrapper=druid} chooses one. */
interface Wrapper extends AutoCloseable {
    static Wrapper chosen() {
        return switch (System.getProperty("wrapper", "none")) {
            case "none" -> DriverManager::getConnection;
            case "p6spy" -> new P6Spy();
            case "druid" -> new Druid();
            default -> throw new IllegalArgumentException("The wrapper is none, p6spy or druid");
        };
    }

    Connection connect(String url) throws SQLException;

    @Override
    default void close() {}

    final class P6Spy implements Wrapper {
        static {
            System.setProperty("p6spy.config.appender", "com.p6spy.engine.spy.appender.Slf4JLogger");
            System.setProperty("p6spy.config.jmx", "false");
        }

        @Override
        public Connection connect(String url) throws SQLException {
            return new P6DataSource(Proxies.dataSource(() -> DriverManager.getConnection(url))).getConnection();
        }
    }

    final class Druid implements Wrapper {
        static {
            System.setProperty("druid.logType", "slf4j");
        }

        private final Map<String, DruidDataSource> pools = new ConcurrentHashMap<>();

        @Override
        public Connection connect(String url) throws SQLException {
            return pools.computeIfAbsent(url, Druid::pool).getConnection();
        }

        /** A filter makes Druid wrap results and metadata too. A connection is used once, as it is without a pool. */
        private static DruidDataSource pool(String url) {
            DruidDataSource pool = new DruidDataSource();
            pool.setUrl(url);
            pool.setMaxActive(100);
            pool.setPhyMaxUseCount(1);
            pool.setProxyFilters(List.of(new FilterAdapter() {}));
            return pool;
        }

        @Override
        public void close() {
            pools.values().forEach(DruidDataSource::close);
        }
    }
}
