package dev.twinstar.runtime.internal.value;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The families of SQL types, and which values go with each. The processor and {@code verify} share it. A pair is
 * refused only if the family's ordinary values would fail.
 */
public enum ColumnType {
    NUMBER("""
            int integer smallint bigint tinyint mediumint int1 int2 int3 int4 int8 hugeint utinyint usmallint uinteger
            ubigint uhugeint serial serial2 serial4 serial8 smallserial bigserial decimal dec numeric number decfloat
            real float float4 float8 double signed unsigned
            """),
    TEXT("char character varchar nchar nvarchar varchar2 bpchar text tinytext mediumtext longtext clob citext string"),
    BOOLEAN("bool boolean"),
    BYTES("bytea blob tinyblob mediumblob longblob binary varbinary"),
    UUID("uuid"),
    DATE("date"),
    TIME("time timetz"),
    DATE_TIME("timestamp datetime"),
    INSTANT("timestamptz"),
    INTERVAL("interval"),
    JSON("json jsonb"),
    ENUM("enum"),
    ARRAY(""),
    UNKNOWN("");

    private static final Map<String, ColumnType> BY_NAME = new HashMap<>();
    private static final Pattern ARRAY_NAME = Pattern.compile("^_|]$| array\\b");

    static {
        for (ColumnType type : values()) {
            new StringTokenizer(type.names).asIterator().forEachRemaining(name -> BY_NAME.put((String) name, type));
        }
    }

    private final String names;

    ColumnType(String names) {
        this.names = names;
    }

    /** The family of a type as DDL or a driver spells it. */
    public static ColumnType of(String written, Dialect dialect) {
        String name = written.toLowerCase(Locale.ROOT);
        int end = 0;
        while (end < name.length() && (Character.isLetterOrDigit(name.charAt(end)) || name.charAt(end) == '_')) {
            end++;
        }
        ColumnType type = BY_NAME.getOrDefault(name.substring(0, end), UNKNOWN);
        if (Trait.TYPE_AFFINITY.isIn(dialect)) {
            // The other names say nothing of what is stored: a DATETIME holds text or numbers, as its writer chose.
            return type == NUMBER || type == TEXT ? type : UNKNOWN;
        } else if (type != ENUM ? ARRAY_NAME.matcher(name).find() : name.endsWith("]")) {
            return ARRAY;
        }
        if (type == BOOLEAN && Trait.BOOLEAN_IS_NUMBER.isIn(dialect)) {
            return NUMBER;
        }
        return type == DATE_TIME && name.endsWith("with time zone") ? INSTANT : type;
    }

    public boolean canBeReadAs(Kind kind, Dialect dialect) {
        return switch (kind) {
            case STRING, OBJECT, TUPLE -> true;
            case ENUM -> isOneOf(TEXT, ENUM, BYTES);
            case JSON -> isOneOf(TEXT, JSON, BYTES, NUMBER, BOOLEAN);
            case BOOLEAN -> isOneOf(BOOLEAN, NUMBER, TEXT, ENUM, JSON);
            case SHORT, INT, LONG, FLOAT, DOUBLE -> isOneOf(NUMBER, BOOLEAN, JSON);
            case DECIMAL -> isOneOf(NUMBER, BOOLEAN, JSON) || (this == TEXT && Trait.TYPE_AFFINITY.mayBeIn(dialect));
            case BYTES -> isOneOf(BYTES, TEXT, JSON, UUID);
            case UUID -> isOneOf(UUID, TEXT);
            case DATE, DATE_TIME, SQL_DATE -> isOneOf(DATE, DATE_TIME, TEXT);
            case TIME, SQL_TIME -> isOneOf(TIME, DATE_TIME, TEXT);
            case DURATION -> isOneOf(NUMBER, TEXT, TIME);
            case INSTANT, SQL_TIMESTAMP -> isOneOf(INSTANT, DATE_TIME, DATE, TEXT);
            case ARRAY -> isOneOf(ARRAY);
        };
    }

    /** Whether a value can be stored in such a column or, if {@code compared}, tested against it. */
    public boolean takes(Kind kind, boolean compared, Dialect dialect) {
        return switch (kind) {
            // Every database reads some types from text, but a String for a number is all but always a mistake.
            case STRING -> this != NUMBER;
            case SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL ->
                isOneOf(NUMBER, BOOLEAN, JSON, ENUM)
                        || (this == TEXT && !(compared && Trait.STRICT_TEXT.isIn(dialect)));
            // An interval or a TIME would take the nanoseconds for seconds, if it took them at all.
            case DURATION -> this == UNKNOWN || this == NUMBER;
            case DATE, DATE_TIME, SQL_DATE -> this == INSTANT || canBeReadAs(kind, dialect);
            default -> canBeReadAs(kind, dialect);
        };
    }

    /** Databases differ too much in what they convert an interval to, so it passes for any family. */
    private boolean isOneOf(ColumnType... types) {
        return this == UNKNOWN || this == INTERVAL || Arrays.asList(types).contains(this);
    }
}
