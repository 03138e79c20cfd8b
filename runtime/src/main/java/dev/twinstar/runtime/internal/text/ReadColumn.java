package dev.twinstar.runtime.internal.text;

/** A column that a row type reads. */
public record ReadColumn(Identifier name) {
    /** What the result calls it. */
    public Identifier label() {
        return name;
    }
}
