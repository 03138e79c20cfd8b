package dev.twinstar.processor.model;

import java.util.Set;

/**
 * The tables that a statement reads and writes, through views, partitions and cascading keys.
 *
 * @param changed those of the written tables whose rows may be changed or removed, and not only added
 * @param complete false if it may touch others as well, as through a trigger or a function
 */
public record TableAccess(Set<String> reads, Set<String> writes, Set<String> changed, boolean complete) {
    public static final TableAccess UNKNOWN = new TableAccess(Set.of(), Set.of(), Set.of(), false);
}
