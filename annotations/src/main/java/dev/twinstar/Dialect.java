package dev.twinstar;

/** The rules by which SQL is lexed and names are quoted. How values are bound depends on the connected database. */
public enum Dialect {
    /** What the compiler option {@code -Atwinstar.dialect} says, and otherwise {@link #PORTABLE}. */
    DEFAULT,
    /** Text that every dialect reads alike. Names are quoted for the database that is connected. */
    PORTABLE,
    POSTGRESQL,
    MYSQL,
    MARIADB,
    SQLITE,
    H2,
    DUCKDB
}
