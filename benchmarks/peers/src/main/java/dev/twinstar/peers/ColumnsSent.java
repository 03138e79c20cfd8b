package dev.twinstar.peers;

import dev.twinstar.benchmarks.ItemTable;
import dev.twinstar.peers.contenders.TwinstarContender;
import dev.twinstar.runtime.Database;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** Fails unless Twinstar narrows where a case is about narrowing, and nowhere else, where it would be cheating. */
final class ColumnsSent {
    private static final Pattern SELECT_LIST = Pattern.compile("SELECT (.*?) FROM (item|product)");

    private ColumnsSent() {}

    static void check(Case test, String url) throws SQLException {
        List<String> sent = new CopyOnWriteArrayList<>();
        try (Arena arena = new Arena(test, url)) {
            Database database = Database.builder(arena.newPool())
                    .listener(event -> sent.add(event.sql()))
                    .build();
            test.workload().job(new TwinstarContender(database), test.rows()).run(1);
        }
        List<String> expected = Collections.nCopies(
                test.workload() == Workload.FIVE ? 5 : 1,
                switch (test.workload()) {
                    case NAMES, NAMES_ALONE -> "name";
                    case PRODUCTS -> ProductTable.COLUMNS;
                    default -> ItemTable.COLUMNS;
                });
        // Queries that share a trip may be reported as one text or as several.
        List<String> selected = SELECT_LIST
                .matcher(String.join("\n", sent))
                .results()
                .map(match -> match.group(1))
                .toList();
        if (!selected.equals(expected)) {
            throw new IllegalStateException(
                    test.title() + ": Twinstar should select " + expected + ", but sent " + sent);
        }
    }
}
