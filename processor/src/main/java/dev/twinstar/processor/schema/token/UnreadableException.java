package dev.twinstar.processor.schema.token;

/** A script or statement cannot be followed. The message is the reason, as a clause of a sentence. */
public final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnreadableException(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
