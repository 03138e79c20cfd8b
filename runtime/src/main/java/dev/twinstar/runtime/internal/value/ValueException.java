package dev.twinstar.runtime.internal.value;

/** A value cannot be bound or read, or a call cannot go on. Whoever catches it knows where, and says so. */
public final class ValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ValueException(String problem) {
        super(problem);
    }

    public ValueException(String problem, Throwable cause) {
        super(problem, cause);
    }

    public static ValueException nullIntoNonNull() {
        return new ValueException("it is NULL, which a non-null type of Kotlin cannot hold. Add ? to the type");
    }
}
