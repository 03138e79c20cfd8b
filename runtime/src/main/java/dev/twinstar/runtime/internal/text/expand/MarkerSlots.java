package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.lex.TokenList.Item;
import dev.twinstar.runtime.internal.text.outline.Outline;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import dev.twinstar.runtime.internal.text.outline.SelectList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out from its surroundings what each marker or splice stands for. */
final class MarkerSlots {
    private final String text;
    private final Outline outline;
    private final String marker;
    private final Consumer<Fault> faults;
    private final Map<Clause, SelectList> selectLists = new HashMap<>();

    /** Keyed by the bracket that an INSERT stands in, since a statement may have several in its WITH. */
    private final Map<Integer, Slot.Insert> inserts = new HashMap<>();

    /** The latest list in each bracket, so that GROUP BY repeats what was selected. */
    private final Map<Integer, SelectList> selected = new HashMap<>();

    MarkerSlots(String text, Outline outline, String marker, Consumer<Fault> faults) {
        this.text = text;
        this.outline = outline;
        this.marker = marker;
        this.faults = faults;
    }

    /** The slot of the token at {@code i}, if it has one. Tokens must be offered in order. */
    @Nullable
    Slot at(int i) {
        Clause clause = outline.clause(i);
        if (outline.get(i).kind() == Token.Kind.SPLICE) {
            return splice(i, clause);
        }
        if (outline.get(i).kind() == Token.Kind.RECORD_VALUES) {
            requireWholeItem(i, i);
            return new Slot.InsertValues(outline.get(i).span(), recordPath(i), insertFedBy(clause));
        }
        if (!outline.isMarker(i)) {
            return null;
        }
        if (outline.is(i + 1, "=")) {
            boolean compares = outline.get(i + 2).kind() == Token.Kind.RECORD_VALUES
                    && RowConditions.begins(outline, outline.qualifiedStart(i));
            return compares ? condition(i) : assignments(i, clause);
        }
        requireWholeItem(outline.qualifiedStart(i), i);
        Span span = outline.span(outline.qualifiedStart(i), i);
        if (isComparedWithValues(clause)) {
            faults.accept(Fault.Kind.MISPLACED_MARKER.at(span, marker));
            return null;
        }
        Slot.Insert insert = isColumnList(clause) ? readInsert(span, clause) : insertFedBy(clause);
        if (insert != null) {
            return new Slot.InsertColumns(span, qualifier(i), insert);
        }
        if (clause.is("select", "returning")) {
            return listItem(span, qualifier(i), clause);
        }
        return new Slot.ResultColumns(
                span, qualifier(i), clause.is("group", "order") ? selected.get(clause.bracket) : null);
    }

    private Slot splice(int i, Clause clause) {
        Token token = outline.get(i);
        boolean orders = clause.is("order")
                && outline.is(i - 1, "by", ",")
                && (i + 1 == clause.end
                        || outline.is(i + 1, ",", "rows", "range", "groups", "separator")
                        || outline.get(i + 1).kind() == Token.Kind.SPLICE);
        return new Slot.Splice(
                token.span(), Reference.Path.of(token.spliced()), orders, orders ? selectedAround(clause) : null);
    }

    private @Nullable SelectList selectedAround(Clause order) {
        Clause first = null;
        for (Clause clause = order; clause != null && !clause.is(";"); clause = clause.previous) {
            first = clause.is("select") ? clause : first;
        }
        return first == null ? null : selectList(first);
    }

    /** Reports a marker beside an operator or a direction, which would apply to only one of its columns. */
    private void requireWholeItem(int first, int last) {
        boolean before = outline.get(first - 1).kind() == Token.Kind.SYMBOL
                && !outline.is(first - 1, "(", ")", "[", ",", "=", ".");
        boolean after = outline.get(last + 1).kind() == Token.Kind.SYMBOL
                ? !outline.is(last + 1, ")", "]", ",", ";")
                : outline.is(last + 1, "asc", "desc", "nulls", "collate", "is", "in", "not", "like");
        if (before || after) {
            faults.accept(Fault.Kind.MARKER_AS_OPERAND.at(outline.span(first, last)));
        }
    }

    /** In {@code (**) IN (:keys)} the two sides would take their columns from different records. */
    private boolean isComparedWithValues(Clause clause) {
        if (!clause.is("") || clause.bracket < 0) {
            return false;
        }
        int operator = outline.partner(clause.bracket) + 1;
        int other = operator;
        while (outline.is(other, "not", "in", "=", "<", ">", "!")) {
            other++;
        }
        return other > operator
                && outline.is(other, "(")
                && outline.get(other + 1).isSubstituted();
    }

    SelectList selectList(Clause clause) {
        return selectLists.computeIfAbsent(clause, key -> SelectList.read(outline, key));
    }

    private @Nullable Slot listItem(Span span, String qualifier, Clause clause) {
        SelectList list = selectList(clause);
        if (list.marker() < 0) {
            return new Slot.ResultColumns(span, qualifier, null);
        }
        if (!list.markerSpan().equals(span)) {
            faults.accept(Fault.Kind.REPEATED_MARKER.at(span));
            return null;
        }
        selected.put(clause.bracket, list);
        return new Slot.ResultColumns(span, qualifier, list);
    }

    private boolean isColumnList(Clause clause) {
        return clause.is("")
                && clause.bracket >= 0
                && outline.clause(clause.bracket).is("into", "insert", "replace")
                && !outline.is(clause.bracket - 1, "key");
    }

    private Slot.Insert readInsert(Span span, Clause columns) {
        Clause into = outline.clause(columns.bracket);
        List<String> record = null;
        List<Token> conflictTarget = new ArrayList<>();
        int end = into.bracket < 0 ? outline.size() : outline.partner(into.bracket);
        for (int i = columns.end; i < end && !outline.is(i, "insert", ";"); i++) {
            if (record == null && outline.get(i).kind() == Token.Kind.RECORD_VALUES) {
                record = recordPath(i);
            } else if (outline.is(i, "conflict", "key") && outline.is(i + 1, "(")) {
                conflictTarget.addAll(leadingNames(i + 2, outline.partner(i + 1)));
            }
        }
        Slot.Insert insert = new Slot.Insert(span, record == null ? List.of() : record, given(columns), conflictTarget);
        inserts.put(into.bracket, insert);
        return insert;
    }

    /** The INSERT whose rows this clause supplies, if its column list has a marker. */
    private Slot.@Nullable Insert insertFedBy(Clause clause) {
        if (clause.is("") && clause.bracket >= 0) {
            Clause around = outline.clause(clause.bracket);
            return around.is("values", "value", "select") ? inserts.get(around.bracket) : null;
        }
        if (!clause.is("select")) {
            return null;
        }
        boolean bracketed =
                clause.bracket >= 0 && outline.clause(clause.bracket).is("into");
        return inserts.get(bracketed ? outline.clause(clause.bracket).bracket : clause.bracket);
    }

    private @Nullable Slot assignments(int i, Clause clause) {
        int right = i + 2;
        int last = right;
        Slot.Copy copy = null;
        if (outline.is(right, "values", "value") && outline.is(right + 1, "(") && outline.is(right + 3, ")")) {
            last = right + 3;
            copy = outline.isMarker(right + 2)
                    ? new Slot.Copy(outline.get(right).text() + "(", ")")
                    : null;
        } else {
            while (outline.get(last).isName() && outline.is(last + 1, ".")) {
                last += 2;
            }
            copy = last > right && outline.isMarker(last) ? new Slot.Copy(qualifier(last), "") : null;
        }
        boolean bound = outline.get(right).kind() == Token.Kind.RECORD_VALUES;
        Span span = outline.span(outline.qualifiedStart(i), Math.min(last, outline.size() - 1));
        if (!clause.is("set", "update") || (!bound && copy == null)) {
            faults.accept(Fault.Kind.MISPLACED_MARKER.at(span, marker));
            return null;
        }
        requireWholeItem(outline.qualifiedStart(i), last);
        Slot.Insert insert = inserts.get(clause.bracket);
        List<String> record = bound ? recordPath(right) : insert == null ? List.of() : insert.record();
        boolean inserting =
                clause.is("set") && clause.previous != null && clause.previous.is("into", "insert", "replace");
        boolean alone = outline.items(clause.start, clause.end).size() == 1;
        return new Slot.Assignments(
                span, qualifier(i), record, copy, given(clause), inserting, storedRow(i, clause), alone);
    }

    private Slot condition(int i) {
        int first = outline.qualifiedStart(i);
        int last = i + 2;
        Span span = outline.span(first, last);
        requireWholeItem(first, last);
        if (outline.is(last + 1, ",", "between")) {
            faults.accept(Fault.Kind.MARKER_AS_OPERAND.at(span));
        }
        boolean picksRow =
                outline.clauses().stream().anyMatch(Clause::writes) && !RowConditions.isNegated(outline, first);
        if (picksRow && RowConditions.isCountHidden(outline, i)) {
            faults.accept(Fault.Kind.UNCOUNTED_CONDITION.at(span));
        }
        boolean bracketed = outline.is(first - 1, "not", "or", "xor") || outline.is(last + 1, "or", "xor");
        return new Slot.Condition(
                span,
                storedRow(i, RowConditions.clauseAround(outline, i)),
                recordPath(last),
                bracketed,
                picksRow,
                RowConditions.joinedByAnd(outline, first));
    }

    private String storedRow(int i, Clause clause) {
        return qualifier(i).isEmpty() ? WriteTarget.qualifier(outline, clause) : qualifier(i);
    }

    private Set<String> given(Clause list) {
        return leadingNames(list.start, list.end).stream().map(Token::label).collect(Collectors.toSet());
    }

    /** The column that each item of a list begins with, less any qualifier. */
    private List<Token> leadingNames(int start, int end) {
        List<Token> names = new ArrayList<>();
        for (Item item : outline.items(start, end)) {
            int i = item.start();
            while (outline.is(i + 1, ".")) {
                i += 2;
            }
            if (outline.get(i).isName()) {
                names.add(outline.get(i));
            }
        }
        return names;
    }

    private List<String> recordPath(int i) {
        String written = outline.get(i).text();
        String dotted = written.substring(1, written.length() - marker.length());
        return Reference.Path.of(dotted.substring(0, Math.max(0, dotted.length() - 1)))
                .names();
    }

    private String qualifier(int i) {
        return text.substring(
                outline.get(outline.qualifiedStart(i)).start(), outline.get(i).start());
    }
}
