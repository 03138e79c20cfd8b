package dev.twinstar.peers;

import dev.twinstar.benchmarks.Item;
import dev.twinstar.benchmarks.ItemTable;
import dev.twinstar.peers.contenders.ClassReader;
import dev.twinstar.peers.contenders.Contender;
import java.sql.SQLException;
import java.util.List;

/** What one call does, and how long it takes to measure that well. */
enum Workload {
    // C2 takes a method after 5,000 calls, or after 600 if it has a busy loop.
    ALL(3, 600),
    BY_KEY(3, 20_000),
    PRODUCTS(3, 600),
    BEANS(3, 600),
    VALUES(3, 600),
    NAMES(3, 600),
    NAMES_ALONE(3, 600),
    FIVE(3, 2000),
    INSERT(3, 3),
    START(7, 0);

    private final int forks;
    private final int warmUpCalls;

    /** A workload bound to a contender. The key matters only to those that look rows up. */
    interface Job {
        Object run(long key) throws SQLException;
    }

    Workload(int forks, int warmUpCalls) {
        this.forks = forks;
        this.warmUpCalls = warmUpCalls;
    }

    int forks() {
        return forks;
    }

    /** The calls that each contender makes before any is timed, unless they take seconds. */
    int warmUpCalls() {
        return warmUpCalls;
    }

    <R extends Record> Job job(Contender<R> contender, int rows) {
        return switch (this) {
            case ALL -> key -> contender.all();
            case BY_KEY, START -> contender::find;
            case PRODUCTS -> key -> contender.products();
            case BEANS -> key -> ((ClassReader) contender).beans();
            case VALUES -> key -> ((ClassReader) contender).values();
            case NAMES -> key -> contender.names();
            case NAMES_ALONE -> key -> contender.namesAlone();
            case FIVE -> contender::five;
            case INSERT -> {
                List<R> batch = ItemTable.items(rows).stream()
                        .map(item -> Twins.convert(item, contender.rowType()))
                        .toList();
                yield key -> {
                    contender.addAll(batch);
                    return batch;
                };
            }
        };
    }

    /** What a job has to return, or to leave in the table. */
    List<?> expected(int rows, int key) {
        List<Item> items = ItemTable.items(rows);
        return switch (this) {
            case ALL, BEANS, VALUES, INSERT -> items;
            case BY_KEY, START -> items.subList(key - 1, key);
            case PRODUCTS -> ProductTable.products(rows);
            case NAMES, NAMES_ALONE -> items.stream().map(Item::name).toList();
            case FIVE -> items.subList(key - 1, key + 4);
        };
    }
}
