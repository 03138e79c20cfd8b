package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.SelectList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stretch of a statement that is replaced. A qualifier is the text before the marker, dot included. */
sealed interface Slot {
    Span span();

    /** PostgreSQL's {@code ?} operator, which its driver wants doubled. */
    record Operator(Span span) implements Slot {}

    /** A parameter. {@code in} is set where it stands alone in the brackets of an IN. */
    record Value(
            Span span,
            Reference reference,
            Usage usage,
            @Nullable In in) implements Slot {}

    /**
     * <code>${name}</code>.
     *
     * @param orders whether it is a whole item of an ORDER BY
     * @param sorted the list of the query that it orders
     */
    record Splice(
            Span span,
            Reference.Path name,
            boolean orders,
            @Nullable SelectList sorted) implements Slot {}

    /** From {@code NOT} or {@code IN} to the closing bracket. */
    record In(Span span, boolean negated) {}

    /** The result's columns, less those that other items of {@code list} give. */
    record ResultColumns(
            Span span, String qualifier, @Nullable SelectList list) implements Slot {}

    /** The columns of an INSERT. */
    record InsertColumns(Span span, String qualifier, Insert insert) implements Slot {}

    /** {@code :**}; {@code record} is the path before the marker, if any. */
    record InsertValues(
            Span span, List<String> record, @Nullable Insert insert) implements Slot {}

    /**
     * The column list of an INSERT that holds a marker.
     *
     * @param record the path in the first {@code :path.**} that follows, if any
     * @param given the columns that the list names by hand
     * @param conflictTarget the columns after ON CONFLICT, or after KEY in H2's MERGE
     */
    record Insert(Span span, List<String> record, Set<String> given, List<Token> conflictTarget) {}

    /**
     * {@code ** = ...} in a SET list.
     *
     * @param copy the text around the marker on the right, or null where the values are bound
     * @param given the columns that the list assigns by hand
     * @param inserts whether this is MySQL's {@code INSERT ... SET}
     * @param stored the qualifier with which the row's present values are read
     * @param alone whether the list has no other item
     */
    record Assignments(
            Span span,
            String qualifier,
            List<String> record,
            @Nullable Copy copy,
            Set<String> given,
            boolean inserts,
            String stored,
            boolean alone)
            implements Slot {}

    /**
     * {@code ** = :**} as a condition.
     *
     * @param bracketed whether it stands beside an operator other than AND
     * @param picksRow whether the statement is a write that expects to find this row
     * @param joined the first token of each other condition that AND joins to it in a WHERE
     */
    record Condition(
            Span span, String qualifier, List<String> record, boolean bracketed, boolean picksRow, List<Span> joined)
            implements Slot {}

    /** {@code excluded.} and nothing, or {@code VALUES(} and {@code )}. */
    record Copy(String before, String after) {}
}
