package dev.twinstar.peers;

import dev.twinstar.tests.support.Db;
import java.util.Locale;
import java.util.OptionalDouble;

/** A workload on a database, with the ratios to JDBC that Twinstar is to stay within. */
enum Case {
    ROWS_H2("%,d rows, H2", Workload.ALL, Db.H2, 1000, 1.03, 1.03),
    ROWS_POSTGRESQL("%,d rows, PostgreSQL", Workload.ALL, Db.POSTGRESQL, 1000, 1.03, 1.03),
    ONE_ROW("One row by key, H2", Workload.BY_KEY, Db.H2, 1000, 1.10, Case.NONE),
    START("JVM start to first row, H2", Workload.START, Db.H2, 1, 1.10, Case.NONE),
    ONE_COLUMN("One column of twelve, %,d rows, PostgreSQL", Workload.NAMES, Db.POSTGRESQL, 1000, 0.35, Case.NONE),
    FIVE_QUERIES("Five small queries, PostgreSQL", Workload.FIVE, Db.POSTGRESQL, 1000, 0.55, Case.NONE),
    INSERT_POSTGRESQL("%,d inserts, PostgreSQL", Workload.INSERT, Db.POSTGRESQL, 10_000, 0.40, Case.NONE),
    INSERT_MYSQL("%,d inserts, MySQL", Workload.INSERT, Db.MYSQL, 10_000, 0.35, Case.NONE),
    INSERT_MARIADB("%,d inserts, MariaDB", Workload.INSERT, Db.MARIADB, 10_000, 1.05, Case.NONE),
    INSERT_H2("%,d inserts, H2", Workload.INSERT, Db.H2, 10_000, Case.NONE, Case.NONE),
    INSERT_SQLITE("%,d inserts, SQLite", Workload.INSERT, Db.SQLITE, 10_000, Case.NONE, Case.NONE),
    // DuckDB's driver runs a batch as one slow statement after another.
    INSERT_DUCKDB("%,d inserts, DuckDB", Workload.INSERT, Db.DUCKDB, 500, Case.NONE, Case.NONE);

    private static final double NONE = Double.POSITIVE_INFINITY;

    private final String title;
    private final Workload workload;
    private final Db db;
    private final int rows;
    private final double timeTarget;
    private final double allocationTarget;

    Case(String title, Workload workload, Db db, int rows, double timeTarget, double allocationTarget) {
        this.title = title;
        this.workload = workload;
        this.db = db;
        this.rows = rows;
        this.timeTarget = timeTarget;
        this.allocationTarget = allocationTarget;
    }

    String title() {
        return String.format(Locale.ROOT, title, rows);
    }

    Workload workload() {
        return workload;
    }

    Db db() {
        return db;
    }

    /** The rows that are in the table to be read, or that one call inserts. */
    int rows() {
        return rows;
    }

    boolean hasPeers() {
        return workload != Workload.INSERT || db.isServer();
    }

    OptionalDouble target(Metric metric) {
        double target = metric == Metric.TIME ? timeTarget : allocationTarget;
        return target == NONE ? OptionalDouble.empty() : OptionalDouble.of(target);
    }
}
