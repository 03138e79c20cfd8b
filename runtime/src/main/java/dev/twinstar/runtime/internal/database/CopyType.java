package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.value.Kind;
import java.util.UUID;

/** PostgreSQL's types, each with the kinds of value that it takes from COPY as it would from a bound parameter. */
enum CopyType {
    BOOL,
    INT2,
    INT4,
    INT8,
    FLOAT4,
    FLOAT8,
    NUMERIC,
    TEXT,
    VARCHAR,
    BPCHAR,
    ENUM,
    JSON,
    JSONB,
    BYTEA,
    UUID,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    DOMAIN,
    OTHER;

    static CopyType named(String name) {
        for (CopyType type : values()) {
            if (type.name().equalsIgnoreCase(name)) {
                return type;
            }
        }
        return OTHER;
    }

    /** Any other pair is a cast, which is left to the server. */
    boolean takes(Kind kind) {
        boolean whole = kind == Kind.SHORT || kind == Kind.INT || kind == Kind.LONG;
        return switch (this) {
            case BOOL -> kind == Kind.BOOLEAN;
            case INT2, INT4, INT8 -> whole;
            case FLOAT4 -> kind == Kind.FLOAT;
            case FLOAT8 -> kind == Kind.DOUBLE;
            case NUMERIC -> whole || kind == Kind.DECIMAL || kind == Kind.DURATION;
            case TEXT, VARCHAR, BPCHAR -> kind == Kind.STRING || kind == Kind.ENUM || kind == Kind.JSON;
            case ENUM -> kind == Kind.ENUM;
            case JSON, JSONB -> kind == Kind.JSON;
            case BYTEA -> kind == Kind.BYTES;
            case UUID -> kind == Kind.UUID;
            case DATE -> kind == Kind.DATE || kind == Kind.SQL_DATE;
            case TIME -> kind == Kind.TIME || kind == Kind.SQL_TIME;
            case TIMESTAMP -> kind == Kind.DATE_TIME || kind == Kind.INSTANT || kind == Kind.SQL_TIMESTAMP;
            case TIMESTAMPTZ -> kind == Kind.INSTANT || kind == Kind.SQL_TIMESTAMP;
            case DOMAIN, OTHER -> false;
        };
    }
}
