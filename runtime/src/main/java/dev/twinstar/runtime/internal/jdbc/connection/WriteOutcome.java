package dev.twinstar.runtime.internal.jdbc.connection;

import dev.twinstar.runtime.DatabaseException;

/** What becomes of a write if its call fails after the database has been sent it. */
public enum WriteOutcome {
    /** Twinstar rolls it back, or there was none. */
    UNDONE(""),
    SAVED("The write is saved all the same; add @Transaction to have it undone"),
    IN_TRANSACTION("The write is made all the same, and is saved unless its transaction is rolled back"),
    COMMITTED_BY_DDL(
            "Earlier writes may be saved all the same, since this database commits when the schema is altered");

    static final String UNKNOWN = "whether the write took effect is unknown";

    private final String note;

    WriteOutcome(String note) {
        this.note = note;
    }

    public String appendTo(String problem) {
        return this == UNDONE ? problem : problem + ". " + note;
    }

    /** Adds the note to an exception whose message Twinstar does not write, such as that of a record's constructor. */
    public void noteOn(Throwable failure, String method) {
        if (this != UNDONE && !String.valueOf(failure.getMessage()).contains(note)) {
            failure.addSuppressed(new DatabaseException(note, method, "", null));
        }
    }
}
