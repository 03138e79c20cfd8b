package dev.twinstar.processor.rule.resolve;

/** A logic variable; with {@code number}, its text read as a double. */
public record Variable(String name, Sigil sigil, boolean number) {
    public enum Sigil {
        REQUIRED("?"),
        NULLABLE("!"),
        OUTER("!!");

        final String marks;

        Sigil(String marks) {
            this.marks = marks;
        }
    }

    public boolean isRequired() {
        return sigil == Sigil.REQUIRED;
    }

    /** The variable itself, without the {@code #}. */
    public Variable plain() {
        return new Variable(name, sigil, false);
    }

    @Override
    public String toString() {
        return sigil.marks + (number ? "#" : "") + name;
    }
}
