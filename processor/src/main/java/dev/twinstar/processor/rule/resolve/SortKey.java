package dev.twinstar.processor.rule.resolve;

/** A variable that rows are ordered by. Nulls come last in both directions. */
public record SortKey(Variable variable, boolean descending) {
    @Override
    public String toString() {
        return variable + (descending ? " desc" : "");
    }
}
