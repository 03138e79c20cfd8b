package dev.twinstar.processor.schema.token;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.lex.ConstantName;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import java.util.regex.Pattern;

/**
 * A token that is neither space nor comment.
 *
 * @param keyword a symbol, or a bare word in lower case; otherwise empty
 * @param name a name or string without its quotes
 * @param key the form in which the name is compared
 * @param span where it is written, or what it replaces
 * @param joined whether it touches the word before it
 * @param marked whether a marker put it there
 */
public record Word(
        Token.Kind kind,
        String text,
        String keyword,
        String name,
        String key,
        Span span,
        boolean joined,
        boolean marked) {
    public static final Word NONE = new Word(Token.Kind.SPACE, "", "", "", "", new Span(0, 0), false, false);

    /** A name that could be any. */
    public static final Word WILD = new Word(Token.Kind.SPLICE, "", "", "", "\0", new Span(0, 0), false, false);

    /** MySQL lets a name begin with digits. */
    private static final Pattern NUMBERED_NAME = Pattern.compile("(?i)(?!0[xb]\\p{XDigit}+$|\\d+e\\d*$)\\d+[a-z_]\\w*");

    public static Word of(Token token, Span span, boolean joined, boolean marked, Dialect dialect) {
        String text = token.text();
        boolean numbered = token.kind() == Token.Kind.NUMBER
                && Trait.NUMBERED_NAMES.isIn(dialect)
                && NUMBERED_NAME.matcher(text).matches();
        Token.Kind kind = numbered ? Token.Kind.WORD : token.kind();
        return switch (kind) {
            case WORD -> {
                String key = CaseRule.key(text, false, dialect);
                yield new Word(kind, text, Identifier.fold(text), text, key, span, joined, marked);
            }
            case QUOTED_NAME, STRING -> {
                // H2 folds a name in backticks as if it had none.
                Identifier constant = ConstantName.of(token);
                boolean exact = constant == null ? !text.startsWith("`") : constant.exact();
                String key = CaseRule.key(token.unquoted(), exact, dialect);
                yield new Word(kind, text, "", token.unquoted(), key, span, joined, marked);
            }
            default -> new Word(kind, text, kind == Token.Kind.SYMBOL ? text : "", text, text, span, joined, marked);
        };
    }

    public static Word bare(String name, Dialect dialect) {
        return of(new Token(Token.Kind.WORD, 0, name), NONE.span, false, false, dialect);
    }

    public boolean isBare() {
        return kind == Token.Kind.WORD;
    }

    public boolean isName() {
        return isBare() || kind == Token.Kind.QUOTED_NAME;
    }

    public boolean isString() {
        return kind == Token.Kind.STRING;
    }

    public boolean isSymbol() {
        return kind == Token.Kind.SYMBOL;
    }

    public boolean isParameter() {
        return kind == Token.Kind.QUESTION_MARK;
    }

    public boolean isValue() {
        return isString() || isParameter() || kind == Token.Kind.NUMBER;
    }

    /** Whether it stands for names that are chosen at run time. */
    public boolean isWild() {
        return kind == Token.Kind.SPLICE || kind == Token.Kind.MARKER;
    }
}
