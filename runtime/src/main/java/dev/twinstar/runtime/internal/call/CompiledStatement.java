package dev.twinstar.runtime.internal.call;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.Effect;
import dev.twinstar.runtime.internal.text.Engines;
import dev.twinstar.runtime.internal.text.Identifier;
import dev.twinstar.runtime.internal.text.Narrowing;
import dev.twinstar.runtime.internal.text.Part;
import dev.twinstar.runtime.internal.text.Quoting;
import dev.twinstar.runtime.internal.text.ReadColumn;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A finished statement, with what has been learnt about it kept for later calls. */
public final class CompiledStatement implements SqlStatement {
    public final String method;
    public final boolean inOrder;

    /** The labels of the reader's columns that have been cut from the text. */
    final Set<String> dropped;

    /** How many values a call has had, so that the next makes room for them at once. A race does no harm. */
    int valuesBound;

    /** The labels that the result had last time. */
    volatile @Nullable Layout layout;

    /** The database on which the statement's keys were last found to be what it asks for. */
    public volatile @Nullable Object keysCheckedOn;

    private final List<Part> parts;
    private final @Nullable List<String> handWritten;
    private final Map<Narrowed, CompiledStatement> narrowed = new ConcurrentHashMap<>();
    private volatile @Nullable Spelling spelling;
    private volatile Map.@Nullable Entry<List<ReadColumn>, int[]> positions;
    private volatile Map.@Nullable Entry<Quoting, Effect> effect;

    private record Narrowed(Projection projection, Quoting quoting) {}

    /** {@code handWritten} are the labels beside the marker in the outermost list, or null if it has no marker. */
    CompiledStatement(
            String method, List<Part> parts, boolean inOrder, @Nullable List<String> handWritten, Set<String> dropped) {
        this.method = method;
        this.parts = parts;
        this.inOrder = inOrder;
        this.handWritten = handWritten;
        this.dropped = dropped;
    }

    public static CompiledStatement of(String method) {
        return new CompiledStatement(method, List.of(), false, null, Set.of());
    }

    @Override
    public SqlStatement text(String sql) {
        return with(new Part.Text(sql));
    }

    @Override
    public SqlStatement name(String name) {
        return with(new Part.Name(Identifier.parse(name)));
    }

    @Override
    public SqlStatement in() {
        return with(new Part.In(false));
    }

    @Override
    public SqlStatement notIn() {
        return with(new Part.In(true));
    }

    @Override
    public SqlStatement inOrder() {
        return new CompiledStatement(method, parts, true, List.of(), dropped);
    }

    @Override
    public SqlStatement markerBeside(String... labels) {
        return new CompiledStatement(method, parts, false, List.of(labels), dropped);
    }

    private SqlStatement with(Part part) {
        List<Part> longer = new ArrayList<>(parts);
        longer.add(part);
        return new CompiledStatement(method, longer, inOrder, handWritten, dropped);
    }

    public Spelling spelling(Quoting quoting) {
        Spelling known = spelling;
        if (known == null || !known.quoting().equals(quoting)) {
            known = Spelling.of(parts, quoting);
            spelling = known;
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality") // a reader keeps its list, and comparing it would cost more than this saves
    int[] positionsInOrder(List<ReadColumn> columns) {
        Map.Entry<List<ReadColumn>, int[]> known = positions;
        if (known == null || known.getKey() != columns) {
            known = Map.entry(columns, Layout.inOrder(columns, dropped));
            positions = known;
        }
        return known.getValue();
    }

    /** Few calls need it, so it is not worked out with the spelling. */
    public Effect effect(Quoting quoting) {
        Map.Entry<Quoting, Effect> known = effect;
        if (known == null || !known.getKey().equals(quoting)) {
            known = Map.entry(quoting, Effect.of(spelling(quoting).draft(), quoting.dialect()));
            effect = known;
        }
        return known.getValue();
    }

    /** This statement without the columns that are not read and that it can do without. The text is cut once. */
    public CompiledStatement narrowedTo(Projection projection, List<ReadColumn> columns, Quoting quoting) {
        Narrowed key = new Narrowed(projection, quoting);
        CompiledStatement known = narrowed.get(key);
        return known != null ? known : narrowed.computeIfAbsent(key, absent -> narrow(projection, columns, quoting));
    }

    private CompiledStatement narrow(Projection projection, List<ReadColumn> columns, Quoting quoting) {
        Spelling whole = spelling(quoting);
        String sql = whole.draft();
        Set<String> droppable =
                Narrowing.judge(sql, quoting.dialect(), handWritten, columns).droppable();
        Set<String> unread = unread(
                projection,
                columns.stream()
                        .filter(column -> droppable.contains(column.key()))
                        .toList(),
                columns,
                quoting.dialect());
        return unread.isEmpty()
                ? this
                : new CompiledStatement(
                        method, whole.after(Narrowing.cuts(sql, quoting.dialect(), unread)), inOrder, null, unread);
    }

    /** An engine may have no constant to select in place of the columns, so it keeps the first. */
    private static Set<String> unread(
            Projection projection, List<ReadColumn> droppable, List<ReadColumn> all, Dialect dialect) {
        List<ReadColumn> unread = droppable.stream()
                .filter(column -> !projection.components().contains(column.component()))
                .toList();
        return unread.stream()
                .skip(Engines.runs(dialect) && unread.size() == all.size() ? 1 : 0)
                .map(ReadColumn::key)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** For text that cannot be cut, since its marker has yet to be replaced. */
    public CompiledStatement expecting(Projection projection, List<ReadColumn> columns) {
        List<ReadColumn> droppable =
                columns.stream().filter(column -> !column.needed()).toList();
        return new CompiledStatement(method, parts, false, null, unread(projection, droppable, columns, Dialect.TEXT));
    }

    /** Those of a reader's columns that the statement gives. */
    public List<ReadColumn> fetched(List<ReadColumn> columns) {
        return columns.stream()
                .filter(column -> !dropped.contains(column.key()))
                .toList();
    }

    /** The statement for a message, when it fails before the database is known. */
    public String draft() {
        return Part.draft(parts, Dialect.PORTABLE);
    }
}
