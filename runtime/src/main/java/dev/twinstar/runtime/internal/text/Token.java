package dev.twinstar.runtime.internal.text;

/** A piece of a statement. Its tokens, joined, are exactly its text. */
record Token(Kind kind, int start, String text) {
    enum Kind {
        SPACE,
        COMMENT,
        WORD,
        NUMBER,
        STRING,
        QUOTED_NAME,
        SYMBOL,
        /** The marker's text, which may yet turn out to be an operator. */
        MARKER,
        /** {@code :name} or {@code :a.b.c}. */
        PARAMETER,
        /** {@code :**} or {@code :person.**}. */
        RECORD_VALUES,
        /** {@code :{java}}. */
        EXPRESSION,
        QUESTION_MARK
    }

    Span span() {
        return new Span(start, start + text.length());
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    boolean isSignificant() {
        return kind != Kind.SPACE && kind != Kind.COMMENT;
    }

    boolean isNamedValue() {
        return kind == Kind.PARAMETER || kind == Kind.RECORD_VALUES || kind == Kind.EXPRESSION;
    }

    /** Whether Twinstar may put something else in this token's place. */
    boolean isSubstituted() {
        return isNamedValue() || kind == Kind.MARKER || kind == Kind.QUESTION_MARK;
    }

    /** The name that this token spells, in the form in which labels are compared. */
    String label() {
        if (kind == Kind.WORD || text.length() < 2) {
            return Identifier.fold(text);
        }
        String quote = text.substring(text.length() - 1);
        return Identifier.fold(text.substring(1, text.length() - 1).replace(quote + quote, quote));
    }
}
