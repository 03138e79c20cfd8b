package dev.twinstar.runtime.internal.deferred;

import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.expand.Assembler;
import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.expand.Usage;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the names of a statement stand for in one call. A value is the index of its offer; a fault is thrown. */
final class CallScope implements Scope<Integer>, Assembler.Inputs {
    private final DeferredStatement statement;
    private final Offers offers;
    private final DeferredStatement.Target target;
    private final DeferredStatement.@Nullable ResultShape result;
    private final Map<String, Map<Offers.Role, Integer>> values = new LinkedHashMap<>();
    private final Map<String, Boolean> presence;
    private final Set<String> unused = new TreeSet<>();
    private String text = "";
    private boolean joins;

    CallScope(
            DeferredStatement statement,
            Offers offers,
            DeferredStatement.Target target,
            DeferredStatement.@Nullable ResultShape result) {
        this.statement = statement;
        this.offers = offers;
        this.target = target;
        this.result = result;
        this.presence = offers.given(Boolean.class);
        for (int i = 0; i < offers.values().size(); i++) {
            Offers.Value<?> value = offers.value(i);
            if (value.role() == Offers.Role.BOUND) {
                if (!candidates(value.name()).isEmpty()) {
                    throw new IllegalArgumentException(
                            ":" + value.name() + " is given to Sql.bind, but has a value already. Use another name");
                }
                unused.add(value.name());
            }
            values.computeIfAbsent(value.name(), name -> new EnumMap<>(Offers.Role.class))
                    .put(value.role(), i);
        }
    }

    Template assemble() {
        DeferredStatement.SourceText written = statement.written();
        Template template = Assembler.assemble(
                written.text(), written.dialect(), target.quoting().dialect(), written.marker(), this);
        text = template.text();
        joins = template.joins();
        template.faults().forEach(this::report);
        if (result != null && template.givesNoRows()) {
            throw new IllegalArgumentException(
                    "this statement gives no rows. Add RETURNING, or run it from an @Update");
        }
        return template;
    }

    /** A value that nothing asks for is most often a filter whose text was never appended. */
    void requireAllUsed() {
        if (!unused.isEmpty()) {
            throw new IllegalArgumentException("the text never uses " + unused + ", given to Sql.bind");
        }
    }

    /** The name itself if it is offered, and otherwise the components of that name in the record parameters. */
    private List<String> candidates(String name) {
        if (values.containsKey(name) || statement.records().containsKey(name)) {
            return List.of(name);
        }
        return recordParameters().stream()
                .map(record -> record + "." + name)
                .filter(path -> values.containsKey(path) || statement.records().containsKey(path))
                .toList();
    }

    private List<String> recordParameters() {
        return statement.records().keySet().stream()
                .filter(path -> !path.contains("."))
                .toList();
    }

    private String resolve(String name, Span span) {
        unused.remove(name);
        List<String> candidates = candidates(name);
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        throw refusal(
                candidates.isEmpty()
                        ? Fault.Kind.NOT_OFFERED.at(span, name, values.keySet())
                        : Fault.Kind.OFFERED_TWICE.at(span, name, candidates));
    }

    @Override
    public boolean isUnsorted(String name) {
        SortOrder<?> sort = offers.given(SortOrder.class).get(name);
        return sort != null && sort.keys().isEmpty();
    }

    @Override
    public List<String> positional() {
        return statement.positional();
    }

    @Override
    public @Nullable Boolean isPresent(String name) {
        unused.remove(name);
        List<String> candidates = presence.containsKey(name) ? List.of(name) : candidates(name);
        if (candidates.isEmpty() && !name.startsWith("{") && !offers.isSplice(name)) {
            throw new IllegalArgumentException(Fault.Kind.NOT_OFFERED
                    .at(new Span(0, 0), name, values.keySet())
                    .message());
        }
        return candidates.size() == 1 ? presence.get(candidates.get(0)) : null;
    }

    @Override
    public Assembler.@Nullable Trusted trusted(String name) {
        return offers.given(Assembler.Trusted.class).get(name);
    }

    @Override
    public @Nullable String identifier(String name) {
        return offers.given(String.class).get(name);
    }

    @Override
    public String quote(String name) {
        String reason = target.whyNoIdentifier(Untrusted.identifier(name));
        if (reason != null) {
            throw Untrusted.refusal(name, reason);
        }
        return target.quoting().quoted(new Identifier(name, !Identifier.isPlain(name)));
    }

    @Override
    public List<ReadColumn> resultColumns(Span marker) {
        if (result == null || result.columns().isEmpty()) {
            throw refusal(Fault.Kind.NO_RECORD.at(marker, "result"));
        }
        return result.columns();
    }

    @Override
    public Binding<Integer> value(Reference reference, Usage usage, boolean aloneInList, Span span) {
        if (reference instanceof Reference.Expression && !values.containsKey(reference.name())) {
            throw refusal(Fault.Kind.LATE_EXPRESSION.at(span));
        }
        Map<Offers.Role, Integer> roles = values.getOrDefault(resolve(reference.name(), span), Map.of());
        Integer list = roles.getOrDefault(Offers.Role.LIST, roles.get(Offers.Role.BOUND));
        Integer value = roles.getOrDefault(Offers.Role.VALUE, roles.get(Offers.Role.BOUND));
        if (list != null && (aloneInList || usage == Usage.NULL_TEST)) {
            return new Binding<>(list, aloneInList ? Usage.LIST : usage);
        }
        if (value == null) {
            throw refusal(Fault.Kind.NO_VALUE.at(span, reference.name()));
        }
        return new Binding<>(value, usage);
    }

    @Override
    public WrittenRecord<Integer> record(List<String> path, Span span) {
        List<String> named = path.isEmpty() ? recordParameters() : List.of(resolve(String.join(".", path), span));
        if (named.size() > 1) {
            throw refusal(Fault.Kind.OFFERED_TWICE.at(span, statement.written().marker(), named));
        }
        List<DeclaredColumn> columns =
                named.isEmpty() ? null : statement.records().get(named.get(0));
        if (columns == null || columns.isEmpty()) {
            throw refusal(Fault.Kind.NO_RECORD.at(span, "parameter"));
        }
        return new WrittenRecord<>(
                named.get(0),
                columns.stream().map(column -> written(named.get(0), column)).toList());
    }

    private WrittenColumn<Integer> written(String record, DeclaredColumn column) {
        String component = column.read().component();
        Map<Offers.Role, Integer> roles = Objects.requireNonNull(values.get(record + "." + component));
        Integer offer = roles.getOrDefault(Offers.Role.COLUMN, roles.get(Offers.Role.VALUE));
        Purpose purpose = column.purpose();
        if (roles.containsKey(Offers.Role.CHANGE)) {
            offer = roles.get(Offers.Role.CHANGE);
            purpose = offers.given(Purpose.class).getOrDefault(record + "." + component, Purpose.CHANGE);
        }
        return new WrittenColumn<>(
                component,
                column.read().name(),
                Objects.requireNonNull(offer),
                column.inserted(),
                column.updated(),
                purpose);
    }

    /** Identifiers and trusted text are in place by now, so what is left is a sort or a mistake. */
    @Override
    public List<SortKey> splice(Reference.Path name, boolean orders, Span span) {
        SortOrder<?> sort = offers.given(SortOrder.class).get(name.name());
        if (sort == null) {
            throw refusal((offers.isNull(name.name()) ? Fault.Kind.NULL_SPLICE : Fault.Kind.LATE_SPLICE).at(span));
        }
        if (!orders) {
            throw refusal(Fault.Kind.MISPLACED_SORT.at(span));
        }
        List<ReadColumn> columns = statement.sortable().get(name.name());
        if (joins && columns != null && columns.stream().anyMatch(column -> column.table() == null)) {
            throw refusal(Fault.Kind.SORT_WITHOUT_TABLE.at(span));
        }
        return sort.resolve(columns == null ? resultColumns(span) : columns);
    }

    @Override
    public @Nullable Gathered gathered() {
        return result != null && result.gathers() ? new Gathered(result.columns(), statement.isStreamed()) : null;
    }

    @Override
    public @Nullable String limitName() {
        DeferredStatement.Limit limit = statement.written().limit();
        return limit == null ? null : limit.name();
    }

    @Override
    public @Nullable Paged paged() {
        DeferredStatement.Limit limit = statement.written().limit();
        return limit == null || result == null ? null : new Paged(result.columns(), limit.total(), limit.byKeyset());
    }

    @Override
    public void report(Fault fault) {
        throw refusal(fault);
    }

    private IllegalArgumentException refusal(Fault fault) {
        return fault.refusal(text);
    }
}
