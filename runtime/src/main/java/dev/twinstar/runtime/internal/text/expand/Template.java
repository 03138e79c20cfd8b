package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Fragment;
import dev.twinstar.runtime.internal.text.lex.Fragments;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.Outline;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import dev.twinstar.runtime.internal.text.outline.SelectList;
import dev.twinstar.runtime.internal.text.outline.Statements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement's text with the slots in it found. It depends on no record, so it can be read once and kept. */
public final class Template {
    private static final Set<String> BEFORE_CONDITION = Set.of("where", "having", "and");

    private final String text;
    private final Dialect dialect;
    private final Dialect connected;
    private final List<Fault> faults = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final List<Branches> branches = new ArrayList<>();
    private final Map<Integer, Span> commasAround = new HashMap<>();
    private List<Fragment> fragments = List.of();
    private List<InsertRow> insertRows = List.of();
    private final List<Span> writeFilters = new ArrayList<>();
    private @Nullable RowOrder rowOrder;
    private final @Nullable String limitName;
    private final List<Span> limits = new ArrayList<>();
    private final List<Span> keysets = new ArrayList<>();
    private @Nullable Outline outline;
    private boolean positional;
    private boolean returns;
    private boolean joins;
    private boolean replacesRows;
    private @Nullable List<String> besideMarker;
    private boolean givesNoRows;

    /** The select lists on the two sides of a UNION, INTERSECT or EXCEPT. */
    record Branches(SelectList left, SelectList right) {}

    Template(
            String text,
            Lexer.Result lexed,
            Dialect dialect,
            Dialect connected,
            String marker,
            boolean hasParameters,
            @Nullable String limitName) {
        this.limitName = limitName;
        this.text = text;
        this.connected = connected;
        this.dialect = dialect;
        read(lexed, marker, hasParameters);
    }

    /** Reads a statement. {@code hasParameters} tells whether a {@code ?} has anything to stand for. */
    public static Template parse(String text, Dialect dialect, String marker, boolean hasParameters) {
        return parse(text, dialect, marker, hasParameters, null);
    }

    /** The same for a statement that is paged, where a splice of {@code limitName} places the limit clause. */
    public static Template parse(
            String text, Dialect dialect, String marker, boolean hasParameters, @Nullable String limitName) {
        return new Template(
                text, Lexer.checked(text, dialect, marker), dialect, dialect, marker, hasParameters, limitName);
    }

    /** Whether the lexer could tell this marker from the SQL around it. */
    public static boolean isUsableMarker(String marker) {
        return !marker.isEmpty()
                && marker.equals(marker.strip())
                && "'\"`,;:=".indexOf(marker.charAt(0)) < 0
                && !(marker.length() == 1 && "()[]{}.?".contains(marker));
    }

    private void read(Lexer.Result lexed, String marker, boolean hasParameters) {
        if (lexed.fault() != null) {
            faults.add(lexed.fault());
            return;
        }
        Outline outline = new Outline(withoutLimits(lexed.tokens()), faults::add);
        this.outline = outline;
        if (IntStream.range(0, outline.size()).allMatch(i -> outline.is(i, ";"))
                && outline.executableComments().isEmpty()) {
            faults.add(Fault.Kind.EMPTY.at(new Span(0, text.length())));
        }
        if (!faults.isEmpty()) {
            return;
        }
        MarkerSlots markers = new MarkerSlots(text, outline, marker, faults::add);
        ValueSlots values = new ValueSlots(outline, dialect, hasParameters, faults::add);
        readSlots(outline, markers, values);
        positional = values.isPositional();
        fragments = Fragments.list(lexed.tokens(), positional);
        if (slots.stream().anyMatch(slot -> slot instanceof Slot.InsertColumns || slot instanceof Slot.InsertValues)) {
            insertRows = InsertRow.find(outline);
        }
        readBranches(outline, markers);
        readResult(outline, markers);
        if (Trait.ONE_STATEMENT.mayBeIn(dialect)) {
            requireOneStatement(outline);
        }
    }

    /**
     * In the outline, the limit's splice would pass for an alias or a part of the last expression. Where a condition begins it
     * is a keyset, and stays.
     */
    private List<Token> withoutLimits(List<Token> tokens) {
        List<Token> others = new ArrayList<>();
        boolean condition = false;
        for (Token token : tokens) {
            boolean limiting =
                    token.kind() == Token.Kind.SPLICE && token.spliced().equals(limitName);
            if (limiting) {
                (condition ? keysets : limits).add(token.span());
            }
            if (!limiting || condition) {
                others.add(token);
            }
            if (token.isSignificant()) {
                condition = token.kind() == Token.Kind.WORD && BEFORE_CONDITION.contains(token.label());
            }
        }
        return others;
    }

    private void readSlots(Outline outline, MarkerSlots markers, ValueSlots values) {
        int taken = 0;
        for (int i = 0; i < outline.size(); i++) {
            Token token = outline.get(i);
            if (outline.is(i, ",")) {
                commasAround.put(
                        outline.get(i - 1).span().end(),
                        new Span(token.start(), outline.get(i + 1).start()));
                commasAround.putIfAbsent(outline.get(i + 1).start(), token.span());
            } else if (token.isSubstituted() && token.start() >= taken && !keysets.contains(token.span())) {
                Slot value = values.at(i);
                Slot slot = value != null ? value : markers.at(i);
                if (slot != null) {
                    slots.add(slot);
                    taken = slot.span().end();
                }
            }
        }
    }

    private void readBranches(Outline outline, MarkerSlots markers) {
        Map<Integer, Clause> latestSelect = new HashMap<>();
        for (Clause clause : outline.clauses()) {
            if (!clause.is("select")) {
                continue;
            }
            int operator = clause.start - 2;
            int outermost = clause.bracket;
            while (outline.is(operator, "(", "all", "distinct")) {
                outermost = outline.clause(operator).bracket;
                operator--;
            }
            Clause left = latestSelect.get(outermost);
            if (left != null && outline.is(operator, "union", "intersect", "except", "minus")) {
                branches.add(new Branches(markers.selectList(left), markers.selectList(clause)));
            }
            latestSelect.put(clause.bracket, clause);
            // A branch in brackets is what the next operator outside them refers to; a subquery is not.
            latestSelect.putIfAbsent(outermost, clause);
        }
    }

    private void readResult(Outline outline, MarkerSlots markers) {
        Clause result = outline.resultClause();
        SelectList list = result == null ? null : markers.selectList(result);
        rowOrder = RowOrder.read(outline, dialect, list, markers::selectList);
        returns = result != null;
        if (list != null && list.marker() >= 0) {
            besideMarker = list.entries().stream()
                    .filter(entry -> !entry.span().equals(list.markerSpan()))
                    .map(SelectList.Entry::label)
                    .toList();
        }
        givesNoRows = outline.isPlainStatement()
                && !outline.isSeveral()
                && result == null
                && outline.withCommentsRun().resultClause() == null
                && outline.outermost().anyMatch(Clause::writes)
                && (!Trait.OPTIONAL_SEMICOLONS.isIn(dialect) || Statements.isOne(outline))
                && IntStream.range(0, outline.size())
                        .noneMatch(i -> outline.is(i, dialect == Dialect.CQL ? "if" : "output"));
        joins = outline.outermost().anyMatch(outline::joins);
        replacesRows = WriteTarget.replacesRows(outline);
        for (Clause filter : outline.clauses()) {
            if (filter.is("where", "on") && filtersWrite(filter)) {
                writeFilters.add(outline.span(filter.start - 1, filter.end - 1));
            }
        }
    }

    private static boolean filtersWrite(Clause where) {
        Clause clause = where.previous;
        while (clause != null && !clause.is("update", "delete", "merge", "select", "where", ";")) {
            clause = clause.previous;
        }
        return clause != null && clause.is("update", "delete", "merge");
    }

    /** Semicolons after BEGIN are those of a trigger's or routine's body. */
    private void requireOneStatement(Outline outline) {
        for (int i = 0; i + 1 < outline.size() && !(i > 0 && outline.is(i, "begin")); i = outline.after(i)) {
            if (outline.is(i, ";") && !outline.is(i + 1, ";")) {
                faults.add(Fault.Kind.SEVERAL_STATEMENTS.at(outline.get(i + 1).span()));
                return;
            }
        }
    }

    public String text() {
        return text;
    }

    /** What is wrong whatever fills the slots. A template with faults cannot be expanded. */
    public List<Fault> faults() {
        return faults;
    }

    /** Whether the result's columns are the marker's and no others, so that they can be read by position. */
    public boolean markerIsWholeResult() {
        return besideMarker != null && besideMarker.isEmpty();
    }

    /** The labels of the other items in the outermost list, or null if that has no marker. */
    public @Nullable List<String> besideMarker() {
        return besideMarker;
    }

    /** Whether the outermost query reads more than one table. */
    public boolean joins() {
        return joins;
    }

    /** Whether this is certainly a write without RETURNING. */
    public boolean givesNoRows() {
        return givesNoRows;
    }

    /** Whether this is a query, or a write with RETURNING. */
    public boolean hasResult() {
        return returns;
    }

    /** Whether it has a {@code ?} that stands for a parameter. */
    public boolean isPositional() {
        return positional && slots.stream().anyMatch(Slot.Value.class::isInstance);
    }

    public List<Fragment> fragments() {
        return fragments;
    }

    /** Whether leaving the fragment out would make an UPDATE or DELETE reach more rows. */
    public boolean widensWrite(Fragment fragment) {
        return writeFilters.stream()
                .anyMatch(where ->
                        where.start() < fragment.span().end() && fragment.span().start() < where.end());
    }

    /** The table of the write that a marker is in; empty if that is not certain. */
    public String tableWrittenAt(Span marker) {
        return IntStream.range(0, outline().size())
                .filter(i -> marker.contains(outline().get(i).span()))
                .mapToObj(i -> WriteTarget.tableAround(outline(), i))
                .findFirst()
                .orElse("");
    }

    /** The one table that the result's rows come from; empty if that is not certain. */
    public String tableOfResult() {
        Clause result = outline().resultClause();
        if (result != null && result.is("returning")) {
            return WriteTarget.tableAround(outline(), result.start - 1);
        }
        return outline()
                .outermost()
                .filter(clause -> result != null && clause.is("from") && result.equals(clause.previous))
                .map(from -> WriteTarget.onlyTable(outline(), from))
                .findFirst()
                .orElse("");
    }

    /** The markers that update a stored row, each with the columns that its SET list assigns by hand. */
    public Map<Span, Set<String>> updates() {
        Map<Span, Set<String>> updates = new LinkedHashMap<>();
        slots(Slot.Assignments.class)
                .filter(set -> !set.inserts())
                .forEach(set -> updates.put(set.span(), set.given()));
        return updates;
    }

    /** The names in <code>${...}</code>, by where they stand. */
    public Map<Span, Reference.Path> splices() {
        Map<Span, Reference.Path> splices = new LinkedHashMap<>();
        slots(Slot.Splice.class).forEach(splice -> splices.put(splice.span(), splice.name()));
        return splices;
    }

    /** The parameters that stand alone in an IN list. */
    public Set<Reference> listed() {
        return slots(Slot.Value.class)
                .filter(value -> value.in() != null)
                .map(Slot.Value::reference)
                .collect(Collectors.toSet());
    }

    /** Where the text asks for the limit clause. */
    public List<Span> limits() {
        return limits;
    }

    /** Where the same splice stands as a condition. */
    List<Span> keysets() {
        return keysets;
    }

    String limitName() {
        return Objects.requireNonNull(limitName);
    }

    Outline outline() {
        return Objects.requireNonNull(outline);
    }

    RowOrder rowOrder() {
        return Objects.requireNonNull(rowOrder);
    }

    boolean replacesRows() {
        return replacesRows;
    }

    List<InsertRow> insertRows() {
        return insertRows;
    }

    Dialect dialect() {
        return dialect;
    }

    /** The dialect of the database that will run the statement, if that is known, and else the one it is written in. */
    Dialect connected() {
        return connected;
    }

    /** An item of a list, with the comma after it, or else the one before. */
    Span withComma(Span item) {
        Span after = commasAround.get(item.end());
        if (after != null && after.start() >= item.end()) {
            return item.through(after);
        }
        return commasAround.getOrDefault(item.start(), item).through(item);
    }

    List<Slot> slots() {
        return slots;
    }

    private <S extends Slot> Stream<S> slots(Class<S> kind) {
        return slots.stream().filter(kind::isInstance).map(kind::cast);
    }

    List<Branches> branches() {
        return branches;
    }
}
