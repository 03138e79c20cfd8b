package dev.twinstar.processor.narrow;

/** Ends the analysis of one call, which then fetches every column. The message says why, for the report. */
final class Unprovable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unprovable(String reason) {
        super(reason, null, false, false);
    }
}
