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
    /** The constant's name. */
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
    /** Anything, left to the driver. */
    OBJECT,
    /** {@link Elements} when bound, and a list of the elements' values when read. */
    ARRAY,
    /** A list of {@link BoundValue}, one for each component. It exists only until its array is made. */
    TUPLE
}
