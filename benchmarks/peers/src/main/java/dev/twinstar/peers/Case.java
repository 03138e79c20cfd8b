package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import dev.twinstar.tests.support.Db;
import java.util.Locale;

/** A workload on a database. */
enum Case {
    ROWS_H2("%,d rows, H2", Workload.ALL, Db.H2, 1000),
    ROWS_POSTGRESQL("%,d rows, PostgreSQL", Workload.ALL, Db.POSTGRESQL, 1000),
    DOMAIN_H2("%,d rows of domain types, H2", Workload.PRODUCTS, Db.H2, 1000),
    DOMAIN_POSTGRESQL("%,d rows of domain types, PostgreSQL", Workload.PRODUCTS, Db.POSTGRESQL, 1000),
    BEANS_H2("%,d beans, H2", Workload.BEANS, Db.H2, 1000),
    BEANS_POSTGRESQL("%,d beans, PostgreSQL", Workload.BEANS, Db.POSTGRESQL, 1000),
    VALUES_H2("%,d objects of a value class, H2", Workload.VALUES, Db.H2, 1000),
    VALUES_POSTGRESQL("%,d objects of a value class, PostgreSQL", Workload.VALUES, Db.POSTGRESQL, 1000),
    ONE_ROW("One row by key, H2", Workload.BY_KEY, Db.H2, 1000),
    START("JVM start to first row, H2", Workload.START, Db.H2, 1),
    ONE_COLUMN("One column of twelve, %,d rows, PostgreSQL", Workload.NAMES, Db.POSTGRESQL, 1000),
    NARROWED("A narrowed call against the narrow query, PostgreSQL", Workload.NAMES_ALONE, Db.POSTGRESQL, 1000),
    FIVE_QUERIES("Five small queries, PostgreSQL", Workload.FIVE, Db.POSTGRESQL, 1000),
    INSERT_POSTGRESQL("%,d inserts, PostgreSQL", Workload.INSERT, Db.POSTGRESQL, 10_000),
    INSERT_MYSQL("%,d inserts, MySQL", Workload.INSERT, Db.MYSQL, 10_000),
    INSERT_MARIADB("%,d inserts, MariaDB", Workload.INSERT, Db.MARIADB, 10_000),
    INSERT_H2("%,d inserts, H2", Workload.INSERT, Db.H2, 10_000),
    INSERT_SQLITE("%,d inserts, SQLite", Workload.INSERT, Db.SQLITE, 10_000),
    // DuckDB's driver runs a batch as one slow statement after another.
    INSERT_DUCKDB("%,d inserts, DuckDB", Workload.INSERT, Db.DUCKDB, 500);

    private final String title;
    private final Workload workload;
    private final Db db;
    private final int rows;

    Case(String title, Workload workload, Db db, int rows) {
        this.title = title;
        this.workload = workload;
        this.db = db;
        this.rows = rows;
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

    boolean admits(Library peer) {
        if (workload == Workload.BEANS || workload == Workload.VALUES) {
            return peer.readsClasses();
        }
        return workload != Workload.NAMES_ALONE && (workload != Workload.INSERT || db.isServer());
    }
}
