package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.runtime.internal.text.dialect.Engines;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.expand.Scope.WrittenColumn;
import dev.twinstar.runtime.internal.text.expand.Scope.WrittenRecord;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Fills the slots that write a record. */
final class WriteExpander<V> {
    private final Template template;
    private final Scope<V> scope;
    private final Output output;
    private final Consumer<Scope.Binding<V>> bindings;

    /** What each marker of an INSERT became. */
    private final Map<Span, List<WrittenColumn<V>>> expanded = new HashMap<>();

    WriteExpander(Template template, Scope<V> scope, Output output, Consumer<Scope.Binding<V>> bindings) {
        this.template = template;
        this.scope = scope;
        this.output = output;
        this.bindings = bindings;
    }

    void insertColumns(Slot.InsertColumns slot) {
        Slot.Insert insert = slot.insert();
        WrittenRecord<V> record = scope.record(insert.record(), insert.span());
        if (record == null) {
            return;
        }
        List<WrittenColumn<V>> columns = inserted(record, insert.given());
        if (slot.span().equals(insert.span())) {
            if (columns.isEmpty() && insert.given().isEmpty()) {
                scope.report(Fault.Kind.EMPTY_INSERT.at(slot.span(), record.name()));
            }
            requireInsertedTarget(insert, record);
            requireVersionKept(record, insert.given(), slot.span());
        }
        expanded.put(slot.span(), columns);
        output.list(
                slot.span(),
                columns,
                (column, parts) -> parts.text(slot.qualifier()).name(column.name()));
    }

    private void requireInsertedTarget(Slot.Insert insert, WrittenRecord<V> record) {
        for (Token target : insert.conflictTarget()) {
            boolean omitted = !insert.given().contains(target.label())
                    && record.columns().stream()
                            .anyMatch(column ->
                                    !column.inserted() && column.name().label().equals(target.label()));
            if (omitted) {
                scope.report(Fault.Kind.OMITTED_CONFLICT_TARGET.at(target.span(), target.text()));
            }
        }
    }

    void insertValues(Slot.InsertValues slot) {
        WrittenRecord<V> record = scope.record(slot.record(), slot.span());
        if (record == null) {
            return;
        }
        Slot.Insert insert = slot.insert();
        List<WrittenColumn<V>> columns = inserted(record, insert == null ? Set.of() : insert.given());
        if (insert == null && record.columns().stream().anyMatch(WriteExpander::isChange)) {
            scope.report(Fault.Kind.CHANGES_BY_POSITION.at(slot.span(), record.name()));
        } else if (insert == null && columns.isEmpty()) {
            scope.report(Fault.Kind.EMPTY_INSERT.at(slot.span(), record.name()));
        } else if (insert != null && !insert.record().equals(slot.record())) {
            WrittenRecord<V> first = scope.record(insert.record(), insert.span());
            if (first != null && !names(inserted(first, insert.given())).equals(names(columns))) {
                scope.report(Fault.Kind.DIFFERENT_RECORDS.at(slot.span(), record.name(), first.name()));
                return;
            }
        }
        expanded.put(slot.span(), columns);
        output.list(slot.span(), columns, this::bind);
    }

    void assignments(Slot.Assignments slot) {
        WrittenRecord<V> record = scope.record(slot.record(), slot.span());
        if (record == null) {
            return;
        }
        if (slot.inserts()) {
            requireVersionKept(record, slot.given(), slot.span());
        }
        List<WrittenColumn<V>> assignable = slot.inserts() ? inserted(record, slot.given()) : updated(record, slot);
        List<WrittenColumn<V>> columns = assignable.stream()
                .filter(column -> column.purpose() != Purpose.KEPT)
                .toList();
        if (assignable.isEmpty() && slot.given().isEmpty()) {
            // An update of a row that has only ids still tells whether the row exists.
            boolean picksRow = template.slots().stream()
                    .anyMatch(other -> other instanceof Slot.Condition condition && condition.picksRow());
            assignable = picksRow ? columnsFor(Purpose.ID, record) : assignable;
            if (assignable.isEmpty()) {
                scope.report(Fault.Kind.EMPTY_SET.at(slot.span(), record.name()));
            }
        }
        boolean keepsAll = columns.size() < assignable.size()
                && columns.stream().allMatch(column -> column.purpose() == Purpose.VERSION);
        if (keepsAll && (columns.isEmpty() ? slot.given().isEmpty() : slot.alone())) {
            // A SET list cannot be empty, and the statement must still count its row. So one column gets its own value.
            Identifier name = (columns.isEmpty() ? assignable : columns).get(0).name();
            output.replace(slot.span())
                    .text(slot.qualifier())
                    .name(name)
                    .text(" = " + slot.stored())
                    .name(name);
        } else {
            output.list(slot.span(), columns, (column, parts) -> assign(column, slot, parts));
        }
    }

    /** Copying a column that was not inserted would overwrite the stored value with its default. */
    private List<WrittenColumn<V>> updated(WrittenRecord<V> record, Slot.Assignments slot) {
        return record.columns().stream()
                .filter(column ->
                        column.updated() && !slot.given().contains(column.name().label()))
                .filter(column -> slot.copy() == null || column.inserted() || column.purpose() == Purpose.VERSION)
                .toList();
    }

    private void assign(WrittenColumn<V> column, Slot.Assignments slot, PartList parts) {
        Slot.Copy copy = slot.copy();
        parts.text(slot.qualifier()).name(column.name()).text(" = ");
        if (column.purpose() == Purpose.VERSION && !slot.inserts()) {
            requireCounts(slot.span());
            parts.text(slot.stored()).name(column.name()).text(" + 1");
        } else if (copy == null) {
            bind(column, parts);
        } else {
            parts.text(copy.before()).name(column.name()).text(copy.after());
        }
    }

    void condition(Slot.Condition slot) {
        WrittenRecord<V> record = scope.record(slot.record(), slot.span());
        if (record == null) {
            return;
        }
        List<WrittenColumn<V>> compared = new ArrayList<>(columnsFor(Purpose.ID, record));
        List<WrittenColumn<V>> versions = columnsFor(Purpose.VERSION, record);
        if (compared.isEmpty() && versions.isEmpty()) {
            scope.report(Fault.Kind.CONDITION_WITHOUT_ID.at(slot.span(), record.name()));
        } else if (compared.isEmpty() && slot.joined().stream().noneMatch(other -> narrows(other, slot))) {
            scope.report(Fault.Kind.VERSION_ALONE.at(slot.span(), record.name()));
        } else if (slot.picksRow()) {
            requireCounts(slot.span());
            requireVersionRaised(record, slot.span());
        }
        compared.addAll(versions);
        PartList parts = output.replace(slot.span()).text(slot.bracketed() ? "(" : "");
        String separator = "";
        for (WrittenColumn<V> column : compared) {
            parts.text(separator + slot.qualifier()).name(column.name()).text(" = ?");
            bindings.accept(new Scope.Binding<>(column.value(), usageIn(slot, column)));
            separator = " AND ";
        }
        parts.text(slot.bracketed() ? ")" : "");
    }

    /** Whether the condition that begins at {@code other} is there whenever the slot is, and is more than another version. */
    private boolean narrows(Span other, Slot.Condition slot) {
        for (Slot candidate : template.slots()) {
            if (candidate instanceof Slot.Condition marked && marked.span().contains(other)) {
                WrittenRecord<V> record = scope.record(marked.record(), marked.span());
                if (record != null && columnsFor(Purpose.ID, record).isEmpty()) {
                    return false;
                }
            }
        }
        return template.fragments().stream()
                .noneMatch(fragment -> fragment.contains(other) && !fragment.contains(slot.span()));
    }

    private Usage usageIn(Slot.Condition slot, WrittenColumn<V> column) {
        if (!slot.picksRow()) {
            return Usage.REQUIRED;
        }
        boolean raised = column.purpose() == Purpose.VERSION
                && template.slots().stream().anyMatch(Slot.Assignments.class::isInstance);
        return raised ? Usage.RAISED_VERSION : Usage.KEY;
    }

    private List<WrittenColumn<V>> columnsFor(Purpose purpose, WrittenRecord<V> record) {
        return record.columns().stream()
                .filter(column -> column.purpose() == purpose)
                .toList();
    }

    private void requireCounts(Span span) {
        if (Engines.runs(template.dialect())) {
            scope.report(Fault.Kind.VERSION_ON_ENGINE.at(span, template.dialect()));
        }
    }

    /** The marker adds only to the version of its own record, which need not be the one that the condition compares. */
    private void requireVersionRaised(WrittenRecord<V> compared, Span span) {
        List<Slot.Assignments> lists = template.slots().stream()
                .filter(Slot.Assignments.class::isInstance)
                .map(Slot.Assignments.class::cast)
                .filter(list -> !list.inserts())
                .toList();
        for (WrittenColumn<V> version : columnsFor(Purpose.VERSION, compared)) {
            String label = version.name().label();
            if (!lists.isEmpty() && lists.stream().noneMatch(list -> assigns(list, label))) {
                scope.report(Fault.Kind.VERSION_NOT_RAISED.at(span, compared.name(), label));
            }
        }
    }

    private boolean assigns(Slot.Assignments list, String label) {
        WrittenRecord<V> record = scope.record(list.record(), list.span());
        return record == null
                || list.given().contains(label)
                || names(updated(record, list)).stream()
                        .anyMatch(name -> name.label().equals(label));
    }

    /** A row that is replaced would get an old version back, and whoever had read that one could then overwrite it. */
    private void requireVersionKept(WrittenRecord<V> record, Set<String> given, Span span) {
        if (template.replacesRows()
                && columnsFor(Purpose.VERSION, record).stream()
                        .anyMatch(version -> !given.contains(version.name().label()))) {
            scope.report(Fault.Kind.VERSION_REPLACED.at(span, record.name()));
        }
    }

    /** Values go to columns by position, and a marker on one side hides the order from whoever writes the other. */
    void requireSameOrder(InsertRow row) {
        List<Place> columns = places(row.columns(), Map.of());
        Map<String, String> byComponent = new HashMap<>();
        row.columns().stream()
                .flatMap(value -> expanded.getOrDefault(value.span(), List.of()).stream())
                .forEach(column ->
                        byComponent.put(column.component(), column.name().label()));
        List<Place> values = places(row.values(), byComponent);
        Set<String> listed = columns.stream().map(Place::label).collect(Collectors.toSet());
        for (int i = 0; i < Math.min(columns.size(), values.size()); i++) {
            Place column = columns.get(i);
            Place value = values.get(i);
            boolean misplaced =
                    !value.label().isEmpty() && !value.label().equals(column.label()) && listed.contains(value.label());
            if (misplaced && (column.marked() || value.marked())) {
                scope.report(Fault.Kind.INSERT_ORDER.at(value.span(), value.label(), column.label()));
                return;
            }
        }
    }

    /** A position in a list, with the column that it is or is for, and whether a marker put it there. */
    private record Place(String label, boolean marked, Span span) {}

    private List<Place> places(List<InsertRow.Value> items, Map<String, String> byComponent) {
        List<Place> places = new ArrayList<>();
        for (InsertRow.Value value : items) {
            List<WrittenColumn<V>> columns = expanded.get(value.span());
            if (columns == null) {
                places.add(new Place(byComponent.getOrDefault(value.parameter(), value.label()), false, value.span()));
            } else {
                columns.forEach(column -> places.add(new Place(column.name().label(), true, value.span())));
            }
        }
        return places;
    }

    private List<WrittenColumn<V>> inserted(WrittenRecord<V> record, Set<String> given) {
        return record.columns().stream()
                .filter(column ->
                        column.inserted() && !given.contains(column.name().label()))
                .filter(column -> column.purpose() != Purpose.KEPT)
                .toList();
    }

    private static boolean isChange(WrittenColumn<?> column) {
        return column.purpose() == Purpose.CHANGE || column.purpose() == Purpose.KEPT;
    }

    private List<Identifier> names(List<WrittenColumn<V>> columns) {
        return columns.stream().map(WrittenColumn::name).toList();
    }

    private void bind(WrittenColumn<V> column, PartList parts) {
        Usage usage = column.purpose() == Purpose.VERSION ? Usage.FIRST_VERSION : Usage.VALUE;
        bindings.accept(new Scope.Binding<>(column.value(), usage));
        parts.text("?");
    }
}
