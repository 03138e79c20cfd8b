package dev.twinstar.runtime.internal.text;

import dev.twinstar.Dialect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement's tokens without spaces and comments, with brackets paired and each token placed in its clause. This is
 * no parser: it knows only the keywords that end a list.
 */
final class Outline {
    /** The words after MySQL's SELECT that leave its rows as they are. */
    static final Set<String> SELECT_HINTS = Set.of(
            "high_priority",
            "straight_join",
            "sql_small_result",
            "sql_big_result",
            "sql_buffer_result",
            "sql_cache",
            "sql_no_cache",
            "sql_calc_found_rows");

    private static final Token NOTHING = new Token(Token.Kind.SPACE, 0, "");
    private static final Map<String, String> BRACKETS = Map.of("(", ")", "[", "]", "{", "}");
    private static final Set<String> KEYWORDS = Set.of(
            "with",
            "select",
            "from",
            "where",
            "group",
            "having",
            "window",
            "qualify",
            "order",
            "limit",
            "offset",
            "fetch",
            "for",
            "lock",
            "union",
            "intersect",
            "except",
            "minus",
            "insert",
            "replace",
            "merge",
            "into",
            "values",
            "value",
            "update",
            "set",
            "delete",
            "on",
            "returning",
            "conflict");

    private final List<Token> all;
    private final List<Token> tokens;
    private final String[] keys;
    private final int[] partners;
    private final Clause[] clauses;
    private final List<Clause> allClauses = new ArrayList<>();
    private final Set<Integer> combined = new HashSet<>();
    private boolean balanced = true;

    /** The tokens from a keyword, or from an opening bracket, up to the next keyword at the same depth. */
    static final class Clause {
        /** In lower case; empty for what comes before the first keyword at its depth. */
        final String keyword;
        /** The first token after the keyword. */
        final int start;
        /** The bracket around the clause, or -1. */
        final int bracket;

        final @Nullable Clause previous;
        int end;

        private Clause(String keyword, int start, int bracket, @Nullable Clause previous) {
            this.keyword = keyword;
            this.start = start;
            this.bracket = bracket;
            this.previous = previous;
        }

        boolean is(String... keywords) {
            return Arrays.asList(keywords).contains(keyword);
        }

        boolean writes() {
            return is("insert", "replace", "update", "delete", "merge");
        }
    }

    /** The tokens of one item of a comma-separated list; {@code end} is exclusive. */
    record Item(int start, int end) {}

    Outline(List<Token> all, Consumer<Fault> faults) {
        this.all = all;
        tokens = all.stream().filter(Token::isSignificant).toList();
        keys = tokens.stream().map(Outline::keyOf).toArray(String[]::new);
        partners = IntStream.range(0, keys.length).toArray();
        clauses = new Clause[keys.length];
        place(faults.andThen(fault -> balanced = false));
    }

    /** The outline of SQL that has been checked and substituted already. */
    static Outline ofFinished(String sql, Dialect dialect) {
        return new Outline(Lexer.lex(sql, dialect, "**").tokens(), fault -> {});
    }

    /** The comments whose contents MySQL or MariaDB may run. This outline leaves them out, as it does any comment. */
    List<Token> executableComments() {
        return all.stream().filter(Token::executable).toList();
    }

    /**
     * The statement as a server reads it that runs those comments. Whether one does depends on its make and version, so
     * callers allow for both readings. Contents whose brackets do not pair up are not SQL, and stay comments.
     */
    Outline withCommentsRun() {
        if (executableComments().isEmpty()) {
            return this;
        }
        Outline run = new Outline(
                all.stream()
                        .flatMap(token -> token.executable() ? ExecutableComment.contents(token) : Stream.of(token))
                        .toList(),
                fault -> {});
        return run.balanced ? run : this;
    }

    private static String keyOf(Token token) {
        return switch (token.kind()) {
            case WORD -> token.label();
            case SYMBOL -> token.text();
            default -> "";
        };
    }

    private void place(Consumer<Fault> faults) {
        Clause current = begin("", 0, -1, null);
        for (int i = 0; i < keys.length; i++) {
            if (BRACKETS.containsValue(keys[i])) {
                if (current.bracket < 0) {
                    faults.accept(Fault.Kind.UNOPENED.at(token(i).span(), keys[i]));
                    return;
                }
                if (!keys[i].equals(BRACKETS.get(keys[current.bracket]))) {
                    break;
                }
                current.end = i;
                partners[i] = current.bracket;
                partners[current.bracket] = i;
                current = clauses[current.bracket];
            } else if (is(i, ";") || startsClause(i, current)) {
                current.end = i;
                current = begin(keys[i], i + 1, current.bracket, current);
            }
            clauses[i] = current;
            if (BRACKETS.containsKey(keys[i])) {
                current = begin("", i + 1, i, null);
            }
        }
        current.end = keys.length;
        if (current.bracket >= 0) {
            String opener = keys[current.bracket];
            faults.accept(Fault.Kind.UNCLOSED.at(
                    token(current.bracket).span(), opener, Objects.requireNonNull(BRACKETS.get(opener))));
        }
    }

    private Clause begin(String keyword, int start, int bracket, @Nullable Clause previous) {
        Clause clause = new Clause(keyword, start, bracket, previous);
        allClauses.add(clause);
        if (clause.is("union", "intersect", "except", "minus")) {
            combined.add(bracket);
        }
        return clause;
    }

    private boolean startsClause(int i, Clause current) {
        // Most keywords are legal names in some dialect, which their neighbours give away.
        if (!KEYWORDS.contains(keys[i]) || is(i - 1, ".", ",", "=") || is(i + 1, ".", ",", "=", ")", "as")) {
            return false;
        }
        return switch (keys[i]) {
            case "select" -> true;
            case "with" -> current.is("", ";", "into");
            case "from" -> !is(i - 1, "distinct", "as");
            case "on" -> !is(i - 1, "distinct");
            case "conflict" -> is(i - 1, "on");
            case "group", "order" -> is(i + 1, "by");
            case "for" -> is(i + 1, "update", "share", "no", "key");
            case "lock" -> is(i + 1, "in");
            case "set" -> !is(i - 1, "character", "as");
            case "insert", "replace", "merge" -> !is(i + 1, "(") || (is(i, "insert") && is(i - 1, "then"));
            case "values", "value" -> current.is("", "insert", "replace", "into") && is(i + 1, "(", "row");
            case "update" -> !current.is("for");
            case "delete" -> true;
            case "limit", "offset", "window", "qualify", "minus" ->
                !is(i - 1, "as") && !is(i + 1, "from") && (isCount(i + 1) || !expectsOperand(i));
            default -> !is(i - 1, "as") && !is(i + 1, "from");
        };
    }

    /** Whether the token before this one leaves an expression unfinished, so that this one cannot begin a clause. */
    private boolean expectsOperand(int i) {
        if (token(i - 1).kind() == Token.Kind.SYMBOL) {
            return !is(i - 1, ")", "]", "}") && !(is(i - 1, "*") && is(i - 2, "select", "."));
        }
        return !is(i - 2, ".", "::")
                && (is(i - 1, "select", "where", "having", "on", "by", "and", "or", "not", "between", "like")
                        || is(i - 1, "case", "when", "then", "else", "interval", "div", "from", "join"));
    }

    /** Whether every bracket has its partner. If not, some tokens are in no clause. */
    boolean isBalanced() {
        return balanced;
    }

    int size() {
        return keys.length;
    }

    /** The token at {@code i}; an empty one beyond either end. */
    Token token(int i) {
        return i >= 0 && i < keys.length ? tokens.get(i) : NOTHING;
    }

    Span span(int first, int last) {
        return token(first).span().through(token(last).span());
    }

    /** Whether the token is one of these symbols or lower-case words. */
    boolean is(int i, String... candidates) {
        return i >= 0 && i < keys.length && Arrays.asList(candidates).contains(keys[i]);
    }

    /** The other bracket of a pair; for any other token, itself. */
    int partner(int i) {
        return partners[i];
    }

    /** Whether the token is a name with a bracket of arguments after it. */
    boolean isCall(int i) {
        return token(i).isName() && is(i + 1, "(");
    }

    /** Whether the token is a bracket that holds a query. */
    boolean opensQuery(int i) {
        return is(i, "(") && is(i + 1, "select", "with", "from", "values");
    }

    /** Whether the clause is in brackets within a FROM or a WITH, as those of a derived table are. */
    boolean isInTable(Clause clause) {
        Clause outer = clause;
        while (outer.bracket >= 0) {
            outer = clauses[outer.bracket];
        }
        return clause.bracket >= 0 && outer.is("from", "on", "with");
    }

    Clause clause(int i) {
        return clauses[i];
    }

    List<Clause> clauses() {
        return allClauses;
    }

    /** Whether a UNION, INTERSECT or EXCEPT stands directly in a bracket. */
    boolean isCombined(int bracket) {
        return combined.contains(bracket);
    }

    /** Whether the token is a number, a parameter or a bracket, which no column named limit or top has after it. */
    boolean isCount(int i) {
        Token.Kind kind = token(i).kind();
        return kind == Token.Kind.NUMBER || (token(i).isSubstituted() && kind != Token.Kind.MARKER) || is(i, "(");
    }

    Stream<Clause> outermost() {
        return allClauses.stream().filter(clause -> clause.bracket < 0);
    }

    /** Whether this is a query or a write of rows. In any other statement the keywords may mean something else. */
    boolean isPlainStatement() {
        return is(0, "select", "with", "insert", "replace", "update", "delete", "merge");
    }

    List<Item> items(int start, int end) {
        List<Item> items = new ArrayList<>();
        int itemStart = start;
        for (int i = start; i < end; i = partners[i] + 1) {
            if (is(i, ",")) {
                items.add(new Item(itemStart, i));
                itemStart = i + 1;
            }
        }
        if (itemStart < end) {
            items.add(new Item(itemStart, end));
        }
        return items;
    }

    /** Where the dotted name that ends at {@code last} begins. */
    int qualifiedStart(int last) {
        int first = last;
        while (is(first - 1, ".") && token(first - 2).isName()) {
            first -= 2;
        }
        return first;
    }

    /** Whether the token is the marker, and not the operator in {@code 2 ** 3}. */
    boolean isMarker(int i) {
        if (token(i).kind() != Token.Kind.MARKER) {
            return false;
        }
        boolean operandBefore = token(i - 1).kind() == Token.Kind.SYMBOL
                ? is(i - 1, ")", "]", "}")
                : i > 0 && !is(i - 1, "select", "distinct", "all", "returning", "set", "update", "by");
        boolean operandAfter = i + 1 < clauses[i].end && !is(i + 1, ",", "=");
        return !(operandBefore && operandAfter);
    }

    /** Where the first item of a select list begins. */
    int afterModifiers(Clause clause) {
        int i = clause.start;
        while (i + 1 < clause.end) {
            if (is(i, "on") || (is(i, "top") && isCount(i + 1))) {
                i = partner(i + 1) + 1;
            } else if (is(i, "distinct", "distinctrow", "all") || SELECT_HINTS.contains(keys[i])) {
                i++;
            } else {
                break;
            }
        }
        return i;
    }

    /** The outermost SELECT, or the RETURNING of a write; null if there is none, or there are several statements. */
    @Nullable
    Clause resultClause() {
        boolean writes = outermost().anyMatch(Clause::writes);
        return isPlainStatement() && !isSeveral()
                ? outermost()
                        .filter(clause -> clause.is(writes ? "returning" : "select"))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    boolean isSeveral() {
        return outermost().anyMatch(clause -> clause.is(";") && clause.start < size());
    }

    /** Whether the clause is a FROM with more than one table. */
    boolean joins(Clause clause) {
        return clause.is("from")
                && (items(clause.start, clause.end).size() > 1
                        || IntStream.range(clause.start, clause.end).anyMatch(i -> is(i, "join", "straight_join")));
    }
}
