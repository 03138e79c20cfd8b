package dev.twinstar.processor.rule.parse;

import java.util.Locale;

/** What can be made of a group's values. */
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
