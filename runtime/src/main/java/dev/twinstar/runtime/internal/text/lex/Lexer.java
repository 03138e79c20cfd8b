package dev.twinstar.runtime.internal.text.lex;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.DialectTraits;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.lex.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts a statement into tokens by the rules of one dialect, in one pass. */
public final class Lexer {
    private final String text;
    private final DialectTraits traits;
    private final String marker;
    private final List<Token> tokens = new ArrayList<>();
    private @Nullable Fault unclosed;
    private int start;

    /** The tokens. A quote or comment that is never closed runs to the end, and is the fault. */
    public record Result(List<Token> tokens, @Nullable Fault fault) {}

    private Lexer(String text, Dialect dialect, String marker) {
        this.text = text;
        this.traits = DialectTraits.of(dialect);
        this.marker = marker;
    }

    /** A lexer for a script, which has no marker, and whose reader decides where each token begins. */
    public static Lexer ofScript(String text, Dialect dialect) {
        return new Lexer(text, dialect, "\0");
    }

    public Token tokenAt(int offset) {
        start = offset;
        return next();
    }

    /** The quote or comment that was found to run to the end of the text, if any. */
    public @Nullable Fault fault() {
        return unclosed;
    }

    public static List<Token> tokens(String text, Dialect dialect, String marker) {
        return lex(text, dialect, marker).tokens();
    }

    public static Result lex(String text, Dialect dialect, String marker) {
        Lexer lexer = new Lexer(text, dialect, marker);
        while (lexer.start < text.length()) {
            Token token = lexer.next();
            lexer.tokens.add(token);
            lexer.start += token.text().length();
        }
        return new Result(text.contains("[[") ? Fragments.mark(lexer.tokens) : lexer.tokens, lexer.unclosed);
    }

    /** Like {@link #lex}, but also checks fragments and comments, and that every dialect reads portable text alike. */
    public static Result checked(String text, Dialect dialect, String marker) {
        Result result = dialect == Dialect.PORTABLE ? PortableLexer.lex(text, marker) : lex(text, dialect, marker);
        Fault fault = Fragments.mistyped(result.tokens());
        if (fault == null && dialect != Dialect.PORTABLE) {
            fault = ExecutableComment.parameterIn(result.tokens());
        }
        return fault == null ? result : new Result(result.tokens(), fault);
    }

    private Token next() {
        if (isMarkerAt(start)) {
            return token(Kind.MARKER, start + marker.length());
        }
        int constantName = at(ConstantName.START) ? ConstantName.end(text, start) : -1;
        if (constantName >= 0) {
            return token(Kind.QUOTED_NAME, constantName);
        }
        if (at("${")) {
            int close = text.indexOf('}', start);
            return close < 0 ? unclosed(Kind.SYMBOL, "${", "}") : token(Kind.SPLICE, close + 1);
        }
        Token hidden = commentOrQuoted();
        if (hidden != null) {
            return hidden;
        }
        int first = text.codePointAt(start);
        if (Character.isWhitespace(first)) {
            return token(Kind.SPACE, skip(start, Character::isWhitespace));
        }
        if (Identifier.isStart(first) || isPrefix(first)) {
            return token(Kind.WORD, nameEnd(start, this::isPartOfWord));
        }
        if (Character.isDigit(first)) {
            return token(Kind.NUMBER, skip(start, c -> c == '.' || Character.isLetterOrDigit(c) || c == '_'));
        }
        if (at("::") || at("??")) {
            return token(Kind.SYMBOL, start + 2);
        }
        if (first == ':' && !followsOperand() && !(has(Trait.PL_SQL) && PlSql.createsTrigger(tokens))) {
            return parameter();
        }
        return token(first == '?' ? Kind.QUESTION_MARK : Kind.SYMBOL, start + Character.charCount(first));
    }

    private @Nullable Token commentOrQuoted() {
        boolean backslashes = has(Trait.BACKSLASH_STRINGS);
        return switch (text.charAt(start)) {
            case '\'' -> quoted(Kind.STRING, start + 1, '\'', backslashes);
            case '"' -> quoted(backslashes ? Kind.STRING : Kind.QUOTED_NAME, start + 1, '"', backslashes);
            case '`' -> has(Trait.BACKTICK_NAMES) ? quoted(Kind.QUOTED_NAME, start + 1, '`', false) : null;
            case '[' -> has(Trait.BRACKET_NAMES) && !isInFragmentStart() ? bracketed() : null;
            case 'n', 'N' ->
                has(Trait.N_STRINGS) && charAt(start + 1) == '\''
                        ? quoted(Kind.STRING, start + 2, '\'', false)
                        : qQuoted(start + 1);
            case 'q', 'Q' -> qQuoted(start);
            case 'e', 'E' ->
                has(Trait.E_STRINGS) && charAt(start + 1) == '\'' ? quoted(Kind.STRING, start + 2, '\'', true) : null;
            case '$' -> has(Trait.DOLLAR_QUOTES) ? dollarQuoted() : null;
            case '#' -> has(Trait.HASH_COMMENTS) ? lineComment() : null;
            case '-' ->
                at("--") && (!has(Trait.DASH_COMMENTS_NEED_SPACE) || charAt(start + 2) <= ' ') ? lineComment() : null;
            case '/' -> at("/*") ? blockComment() : at("//") && has(Trait.SLASH_COMMENTS) ? lineComment() : null;
            default -> null;
        };
    }

    private Token quoted(Kind kind, int from, char quote, boolean backslashes) {
        int i = from;
        while (i < text.length()) {
            char c = text.charAt(i);
            if (c == quote && charAt(i + 1) != quote) {
                return token(kind, i + 1);
            }
            i += c == quote || (backslashes && c == '\\') ? 2 : 1;
        }
        return unclosed(kind, text.substring(start, from), String.valueOf(quote));
    }

    private Token bracketed() {
        return has(Trait.DOUBLED_BRACKETS)
                ? quoted(Kind.QUOTED_NAME, start + 1, ']', false)
                : delimited(Kind.QUOTED_NAME, "[", "]");
    }

    /** The character after {@code q'} also ends the string, unless it is a bracket, whose partner does. */
    private @Nullable Token qQuoted(int q) {
        if (!has(Trait.Q_STRINGS) || !text.regionMatches(true, q, "q'", 0, 2) || charAt(q + 2) <= ' ') {
            return null;
        }
        int delimiter = text.codePointAt(q + 2);
        int bracket = "[{(<".indexOf(delimiter);
        String closer = Character.toString(bracket < 0 ? delimiter : "]})>".charAt(bracket)) + "'";
        return delimited(Kind.STRING, text.substring(start, q + 2 + Character.charCount(delimiter)), closer);
    }

    private @Nullable Token dollarQuoted() {
        int tagEnd = start + 1;
        if (has(Trait.DOLLAR_TAGS) && !Character.isDigit(charAt(tagEnd))) {
            tagEnd = skip(tagEnd, c -> c != '$' && Identifier.isPart(c));
        }
        if (charAt(tagEnd) != '$') {
            return null;
        }
        String tag = text.substring(start, tagEnd + 1);
        return delimited(Kind.STRING, tag, tag);
    }

    private Token delimited(Kind kind, String opener, String closer) {
        int close = text.indexOf(closer, start + opener.length());
        return close < 0 ? unclosed(kind, opener, closer) : token(kind, close + closer.length());
    }

    private Token lineComment() {
        boolean returnEnds = has(Trait.RETURN_ENDS_COMMENT);
        return token(Kind.COMMENT, skip(start, c -> c != '\n' && !(returnEnds && c == '\r')));
    }

    private Token blockComment() {
        int depth = 1;
        int i = start + 2;
        while (i < text.length()) {
            if (text.startsWith("*/", i)) {
                i += 2;
                if (--depth == 0) {
                    String comment = text.substring(start, i);
                    boolean executable = has(Trait.EXECUTABLE_COMMENTS) && ExecutableComment.begins(comment);
                    return new Token(Kind.COMMENT, start, comment, executable);
                }
            } else if (text.startsWith("/*", i) && has(Trait.NESTED_COMMENTS)) {
                i += 2;
                depth++;
            } else {
                i++;
            }
        }
        return unclosed(Kind.COMMENT, "/*", "*/");
    }

    private Token parameter() {
        if (charAt(start + 1) == '{' && !isMarkerAt(start + 1)) {
            int close = JavaText.closingBrace(text, start + 2);
            return close < 0 ? unclosed(Kind.EXPRESSION, ":{", "}") : token(Kind.EXPRESSION, close + 1);
        }
        int end = start;
        do {
            int name = end + 1;
            if (isMarkerAt(name)) {
                return token(Kind.RECORD_VALUES, name + marker.length());
            }
            if (name == text.length() || !Identifier.isStart(text.codePointAt(name))) {
                break;
            }
            end = nameEnd(name, Identifier::isPart);
        } while (charAt(end) == '.');
        return end == start ? token(Kind.SYMBOL, start + 1) : token(Kind.PARAMETER, end);
    }

    /** Tells the colon of a slice, {@code a[1:n]}, from that of a parameter. */
    private boolean followsOperand() {
        return !tokens.isEmpty()
                && switch (tokens.get(tokens.size() - 1).kind()) {
                    case WORD, STRING, QUOTED_NAME, PARAMETER -> true;
                    // The dots of a range, as in FOR i IN 1..:n, are lexed with the number.
                    case NUMBER -> !(has(Trait.PL_SQL) && text.startsWith("..", start - 2));
                    default -> false;
                };
    }

    private boolean isInFragmentStart() {
        int first = at("[[") ? start : start - 1;
        return text.startsWith("[[", first) && Character.isWhitespace(charAt(first + 2));
    }

    private boolean isPrefix(int codePoint) {
        return (codePoint == '@' || codePoint == '#') && has(Trait.PREFIXED_NAMES);
    }

    private boolean isPartOfWord(int codePoint) {
        return Identifier.isPart(codePoint) || isPrefix(codePoint) || (codePoint == '#' && has(Trait.HASH_IN_NAMES));
    }

    /** A name may hold a dollar sign, but not that of a splice. */
    private int nameEnd(int from, IntPredicate isPart) {
        int end = skip(from, isPart);
        return text.startsWith("${", end - 1) ? end - 1 : end;
    }

    private boolean isMarkerAt(int index) {
        return text.startsWith(marker, index)
                && !(Character.isLetterOrDigit(marker.charAt(marker.length() - 1))
                        && Identifier.isPart(charAt(index + marker.length())));
    }

    private Token unclosed(Kind kind, String opener, String closer) {
        unclosed = Fault.Kind.UNCLOSED.at(new Span(start, start + opener.length()), opener, closer);
        return token(kind, text.length());
    }

    private int skip(int from, IntPredicate skipped) {
        int i = from;
        while (i < text.length() && skipped.test(text.codePointAt(i))) {
            i += Character.charCount(text.codePointAt(i));
        }
        return i;
    }

    private Token token(Kind kind, int end) {
        return new Token(kind, start, text.substring(start, end));
    }

    private boolean at(String prefix) {
        return text.startsWith(prefix, start);
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private boolean has(Trait trait) {
        return traits.has(trait);
    }
}
