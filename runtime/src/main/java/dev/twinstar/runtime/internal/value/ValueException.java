package dev.twinstar.runtime.internal.value;

/** A value cannot be bound or read. Whoever catches it knows the parameter or column, and says which. */
public final class ValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ValueException(String problem) {
        super(problem);
    }

    public ValueException(String problem, Throwable cause) {
        super(problem, cause);
    }
}
