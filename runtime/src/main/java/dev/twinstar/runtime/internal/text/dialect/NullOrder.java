package dev.twinstar.runtime.internal.text.dialect;

import dev.twinstar.Dialect;

/** Where a database puts NULLs in each direction, if the statement does not say. */
public record NullOrder(Nulls ascending, Nulls descending) {
    public static NullOrder usual(Dialect dialect) {
        return new NullOrder(Nulls.usual(dialect, false), Nulls.usual(dialect, true));
    }
}
