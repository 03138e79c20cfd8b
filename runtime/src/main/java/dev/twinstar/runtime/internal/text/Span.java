package dev.twinstar.runtime.internal.text;

/** A range of a statement's text; {@code end} is exclusive. */
public record Span(int start, int end) {
    Span through(Span last) {
        return new Span(start, last.end);
    }

    public String in(String text) {
        return text.substring(start, end);
    }
}
