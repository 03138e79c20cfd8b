package dev.twinstar.runtime.internal.text.dialect;

import dev.twinstar.Dialect;

/** Where a key of an ORDER BY puts NULLs. */
public enum Nulls {
    /** Wherever the database does. */
    DEFAULT,
    FIRST,
    LAST;

    /** Where a database puts them if neither the statement nor a setting says. */
    public static Nulls usual(Dialect dialect, boolean descending) {
        if (Trait.NULLS_SORT_LOW.isIn(dialect)) {
            return descending ? LAST : FIRST;
        } else if (Trait.NULLS_SORT_HIGH.isIn(dialect)) {
            return descending ? FIRST : LAST;
        }
        return DEFAULT;
    }

    /** What follows the key and its direction, in standard SQL. */
    public String phrase() {
        return this == DEFAULT ? "" : " NULLS " + name();
    }
}
