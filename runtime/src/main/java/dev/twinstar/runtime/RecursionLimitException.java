package dev.twinstar.runtime;

/** A recursive rule was still finding new rows when it reached its limit of rounds or rows, or filled the heap. */
public class RecursionLimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String method;

    /** Makes an exception whose message has the method and the problem. */
    public RecursionLimitException(String method, String problem) {
        super(method + ": " + problem);
        this.method = method;
    }

    /** The interface and method, as in {@code Staff.chain}. */
    public String method() {
        return method;
    }
}
