package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.sql.SQLException;

/** The whole life of a JVM whose start is timed: the table, a pool, one library and one row. */
public final class FirstRow {
    static final String DONE = "first row";

    private FirstRow() {}

    /** Takes the URL and the library. */
    public static void main(String[] args) throws SQLException {
        try (Arena arena = new Arena(Case.START, args[0])) {
            arena.enter(Library.valueOf(args[1])).run(1);
            System.out.println(DONE);
        }
    }
}
