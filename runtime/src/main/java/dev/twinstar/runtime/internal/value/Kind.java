package dev.twinstar.runtime.internal.value;

/** What a database can be given or asked for. Each comment names the class of the value. */
public enum Kind {
    BOOLEAN,
    SHORT,
    /** {@code Integer}. */
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    /** {@code BigDecimal}. */
    DECIMAL,
    STRING,
    /** {@code byte[]}. */
    BYTES,
    UUID,
    /** The name of an enum's constant, or of a value such as a currency. */
    ENUM,
    /** The document's text. */
    JSON,
    /** {@code LocalDate}. */
    DATE,
    /** {@code LocalTime}. */
    TIME,
    /** {@code LocalDateTime}. */
    DATE_TIME,
    INSTANT,
    /** The nanoseconds, as a {@code BigDecimal}. */
    DURATION,
    /** {@code LocalDate}. It differs from {@link #DATE} where a driver has its own form for a {@code java.sql.Date}. */
    SQL_DATE,
    /** {@code LocalTime}, which differs from {@link #TIME} in the same way. */
    SQL_TIME,
    /** {@code Timestamp}: an instant, which a column without a zone holds in the JVM's zone. */
    SQL_TIMESTAMP,
    /** Anything, left to the driver. */
    OBJECT,
    /** {@link Elements} when bound, and a list of the elements' values when read. */
    ARRAY,
    /** A list of {@link BoundValue}, one for each component. It exists only until its array is made. */
    TUPLE
}
