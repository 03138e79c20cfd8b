package dev.twinstar.runtime.internal.text.lex;

import dev.twinstar.runtime.internal.text.dialect.Identifier;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a statement. Its tokens, joined, are exactly its text.
 *
 * @param executable whether it is a comment whose contents MySQL or MariaDB may run
 */
public record Token(Kind kind, int start, String text, boolean executable) {
    public Token(Kind kind, int start, String text) {
        this(kind, start, text, false);
    }

    public enum Kind {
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
        QUESTION_MARK,
        /** <code>${name}</code>. */
        SPLICE,
        FRAGMENT_START,
        FRAGMENT_END
    }

    public Span span() {
        return new Span(start, start + text.length());
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME || kind == Kind.SPLICE;
    }

    public boolean isSignificant() {
        return kind != Kind.SPACE && kind != Kind.COMMENT && kind != Kind.FRAGMENT_START && kind != Kind.FRAGMENT_END;
    }

    /** What a splice names. */
    public String spliced() {
        return text.substring(2, text.length() - 1).strip();
    }

    public @Nullable Reference reference() {
        return switch (kind) {
            case PARAMETER -> Reference.Path.of(text.substring(1));
            case SPLICE -> Reference.Path.of(spliced());
            case EXPRESSION -> new Reference.Expression(text.substring(2, text.length() - 1));
            default -> null;
        };
    }

    public boolean isNamedValue() {
        return kind == Kind.PARAMETER || kind == Kind.RECORD_VALUES || kind == Kind.EXPRESSION;
    }

    /** Whether Twinstar may put something else in this token's place. */
    public boolean isSubstituted() {
        return isNamedValue() || kind == Kind.MARKER || kind == Kind.QUESTION_MARK || kind == Kind.SPLICE;
    }

    /** The name that this token spells, in the form in which labels are compared. */
    public String label() {
        return Identifier.fold(unquoted());
    }

    /** The text of a name or string, without its quotes. */
    public String unquoted() {
        if (kind == Kind.WORD || kind == Kind.SPLICE || text.length() < 2) {
            return text;
        }
        Identifier constant = ConstantName.of(this);
        if (constant != null) {
            return constant.name();
        }
        String quote = text.substring(text.length() - 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }
}
