package dev.twinstar.peers.contenders;

import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import javax.sql.DataSource;

/** Who takes part. No class of a library is loaded until it is opened. */
public enum Library {
    JDBC("JDBC"),
    JDBC_COPY("JDBC again"),
    TWINSTAR("Twinstar"),
    JDBI("Jdbi"),
    MYBATIS("MyBatis"),
    JOOQ("jOOQ"),
    SPRING("Spring JdbcClient"),
    DOMA("Doma"),
    MICRONAUT("Micronaut Data");

    private final String title;

    Library(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean isByHand() {
        return this == JDBC || this == JDBC_COPY;
    }

    public boolean isPeer() {
        return !isByHand() && this != TWINSTAR;
    }

    /** Whether its contender is a {@link ClassReader}. */
    public boolean readsClasses() {
        return !isPeer() || this == JDBI || this == MYBATIS;
    }

    public Contender<?> open(DataSource pool, Db db) {
        return switch (this) {
            case JDBC -> new JdbcContender(pool);
            case JDBC_COPY -> JdbcCopy.open(pool);
            case TWINSTAR -> new TwinstarContender(Database.of(pool));
            case JDBI -> new JdbiContender(pool);
            case MYBATIS -> new MyBatisContender(pool);
            case JOOQ -> new JooqContender(pool, db);
            case SPRING -> new SpringContender(pool);
            case DOMA -> new DomaContender(pool, db);
            case MICRONAUT -> new MicronautContender(pool, db);
        };
    }
}
