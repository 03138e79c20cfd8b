package dev.twinstar.processor.rule.resolve;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of an expression that could be one side of {@code ==}: an argument, a condition, or a branch of a ternary.
 *
 * @param start the index of its first piece
 * @param end the index of the piece that follows it
 * @param before the operator or bracket in front of it; empty at the start of the expression
 * @param after the same behind it
 * @param pieces without spaces, and with only the opening bracket of each pair
 * @param callee the pieces in front of the brackets that hold it, in the same form
 */
public record Operand(
        int start, int end, String before, String after, List<Expression.Piece> pieces, List<Expression.Piece> callee) {
    private static final Set<String> OPENING = Set.of("(", "[", "{");
    private static final Set<String> CLOSING = Set.of(")", "]", "}");
    private static final Set<String> SEPARATORS =
            Set.of(",", ";", "?", ":", "->", "&&", "||", "&", "|", "^", "=", "==", "!=", "return", "assert", "yield");

    /** Those at every depth, in the order in which they start. */
    public static List<Operand> allIn(Expression expression) {
        List<Expression.Piece> all = expression.pieces();
        List<Operand> found = new ArrayList<>();
        Deque<Operand> enclosing = new ArrayDeque<>();
        Operand open = starting(0, "", List.of());
        for (int i = 0; i < all.size(); i++) {
            String text = textOf(all.get(i));
            if (CLOSING.contains(text)) {
                found.add(open.endedBy(text, i));
                open = enclosing.pop();
            } else if (SEPARATORS.contains(text) && !open.textFromEnd(1).equals(".")) {
                found.add(open.endedBy(text, i));
                open = starting(i + 1, text, open.callee);
            } else if (OPENING.contains(text)) {
                List<Expression.Piece> callee = List.copyOf(open.pieces);
                open.pieces.add(all.get(i));
                enclosing.push(open);
                open = starting(i + 1, text, callee);
            } else if (!text.equals(" ")) {
                open.pieces.add(all.get(i));
            }
        }
        found.add(open.endedBy("", all.size()));
        found.sort(Comparator.comparingInt(Operand::start));
        return found;
    }

    private static Operand starting(int start, String before, List<Expression.Piece> callee) {
        return new Operand(start, start, before, "", new ArrayList<>(), callee);
    }

    private Operand endedBy(String text, int index) {
        return new Operand(start, index, before, text, pieces, callee);
    }

    /** Empty for a variable or a class. */
    public static String textOf(Expression.Piece piece) {
        return piece instanceof Expression.Java java ? java.text() : "";
    }

    /** The text of a piece, counted back from 1 for the last; empty if there is none. */
    public String textFromEnd(int place) {
        return place > pieces.size() ? "" : textOf(pieces.get(pieces.size() - place));
    }

    /** The operand on the other side of the operator that follows this one. */
    public Operand next(List<Operand> all) {
        return all.stream().filter(other -> other.start == end + 1).findFirst().orElseThrow();
    }

    /** Whether one of these stands in it outside of brackets. */
    public boolean has(String... texts) {
        return pieces.stream().map(Operand::textOf).anyMatch(List.of(texts)::contains);
    }

    /** The variable, if there is nothing else. */
    public @Nullable Variable alone() {
        return new Expression(pieces).alone();
    }
}
