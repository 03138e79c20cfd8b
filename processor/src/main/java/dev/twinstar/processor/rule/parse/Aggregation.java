package dev.twinstar.processor.rule.parse;

import java.util.Locale;

/** The aggregate functions. */
public enum Aggregation {
    COUNT,
    SUM,
    MIN,
    MAX,
    AVG,
    COLLECT;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
