package dev.twinstar.tests.support;

import dev.twinstar.runtime.Engine;
import java.util.List;

/** An engine that answers every query with the same rows, and takes no writes. */
public record ListEngine(List<String> columns, List<List<Object>> rows) implements Engine {
    @Override
    public Rows query(Request request) {
        return Rows.of(columns, rows);
    }

    @Override
    public long update(Request request) {
        throw new UnsupportedOperationException("it only reads");
    }
}
