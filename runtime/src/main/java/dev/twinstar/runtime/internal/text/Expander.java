package dev.twinstar.runtime.internal.text;

import dev.twinstar.runtime.internal.text.Scope.Binding;
import dev.twinstar.runtime.internal.text.Scope.WrittenColumn;
import dev.twinstar.runtime.internal.text.Scope.WrittenRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fills the slots of a template. If the scope was told of any fault, the expansion is of no use. */
public final class Expander<V> {
    private final Template template;
    private final Scope<V> scope;
    private final PartList parts;
    private final List<Binding<V>> bindings = new ArrayList<>();
    private @Nullable List<ReadColumn> resultColumns;
    private int copied;

    /** The statement, and the values to bind in the order of their placeholders. */
    public record Expansion<V>(List<Part> parts, List<Binding<V>> bindings) {}

    private Expander(Template template, Scope<V> scope) {
        this.template = template;
        this.scope = scope;
        this.parts = new PartList(template.dialect());
    }

    public static <V> Expansion<V> expand(Template template, Scope<V> scope) {
        Expander<V> expander = new Expander<>(template, scope);
        template.slots().forEach(expander::fill);
        expander.replace(new Span(template.text().length(), template.text().length()));
        template.branches().forEach(expander::requireSameOrder);
        return new Expansion<>(expander.parts.finish(), List.copyOf(expander.bindings));
    }

    private void fill(Slot slot) {
        if (slot instanceof Slot.Value value) {
            value(value);
        } else if (slot instanceof Slot.ResultColumns columns) {
            resultColumns(columns);
        } else if (slot instanceof Slot.InsertColumns columns) {
            insertColumns(columns);
        } else if (slot instanceof Slot.InsertValues values) {
            insertValues(values);
        } else if (slot instanceof Slot.Assignments assignments) {
            assignments(assignments);
        } else {
            replace(slot.span()).text("??");
        }
    }

    private void value(Slot.Value slot) {
        Slot.In in = slot.in();
        Binding<V> binding = scope.value(slot.reference(), slot.usage(), in != null, slot.span());
        if (binding == null) {
            return;
        }
        bindings.add(binding);
        if (in != null && binding.usage() == Usage.LIST) {
            replace(in.span()).add(new Part.In(in.negated()));
        } else {
            replace(slot.span()).text("?");
        }
    }

    private void resultColumns(Slot.ResultColumns slot) {
        List<ReadColumn> all = scope.resultColumns(slot.span());
        if (all == null) {
            return;
        }
        resultColumns = all;
        SelectList list = slot.list();
        if (list != null && list.spans().get(list.marker()).equals(slot.span())) {
            requireDistinctLabels(list, all);
        }
        list(
                slot.span(),
                list == null ? all : list.missing(all),
                column -> parts.text(slot.qualifier()).name(column.name()));
    }

    private void requireDistinctLabels(SelectList list, List<ReadColumn> columns) {
        Set<String> wanted = labels(columns);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < list.labels().size(); i++) {
            String label = list.labels().get(i);
            if (wanted.contains(label) && !seen.add(label)) {
                scope.report(Fault.Kind.AMBIGUOUS_COLUMN.at(list.spans().get(i), label));
            }
        }
    }

    /** An item written by hand moves its column, which would silently swap values between branches. */
    private void requireSameOrder(Template.Branches branches) {
        SelectList right = branches.right();
        SelectList marked = right.marker() >= 0 ? right : branches.left();
        if (resultColumns == null || marked.marker() < 0) {
            return;
        }
        Set<String> wanted = labels(resultColumns);
        List<String> before = branches.left().labelsWith(resultColumns);
        List<String> after = right.labelsWith(resultColumns);
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            if (!before.get(i).equals(after.get(i))
                    && wanted.contains(before.get(i))
                    && wanted.contains(after.get(i))) {
                Span span = right.spans().get(Math.max(right.marker(), 0));
                scope.report(Fault.Kind.BRANCH_ORDER.at(span, i + 1, after.get(i), before.get(i)));
                return;
            }
        }
    }

    private static Set<String> labels(List<ReadColumn> columns) {
        return columns.stream().map(column -> column.label().label()).collect(Collectors.toSet());
    }

    private void insertColumns(Slot.InsertColumns slot) {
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
        }
        list(slot.span(), columns, column -> parts.text(slot.qualifier()).name(column.name()));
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

    private void insertValues(Slot.InsertValues slot) {
        WrittenRecord<V> record = scope.record(slot.record(), slot.span());
        if (record == null) {
            return;
        }
        Slot.Insert insert = slot.insert();
        List<WrittenColumn<V>> columns = inserted(record, insert == null ? Set.of() : insert.given());
        if (insert == null && columns.isEmpty()) {
            scope.report(Fault.Kind.EMPTY_INSERT.at(slot.span(), record.name()));
        } else if (insert != null && !insert.record().equals(slot.record())) {
            WrittenRecord<V> first = scope.record(insert.record(), insert.span());
            if (first != null && !names(inserted(first, insert.given())).equals(names(columns))) {
                scope.report(Fault.Kind.DIFFERENT_RECORDS.at(slot.span(), record.name(), first.name()));
            }
        }
        list(slot.span(), columns, this::bind);
    }

    private void assignments(Slot.Assignments slot) {
        WrittenRecord<V> record = scope.record(slot.record(), slot.span());
        if (record == null) {
            return;
        }
        Slot.Copy copy = slot.copy();
        // Copying a column that was not inserted would overwrite the stored value with its default.
        List<WrittenColumn<V>> columns = slot.inserts()
                ? inserted(record, slot.given())
                : record.columns().stream()
                        .filter(column -> column.updated() && (copy == null || column.inserted()))
                        .filter(column -> !slot.given().contains(column.name().label()))
                        .toList();
        if (columns.isEmpty() && slot.given().isEmpty()) {
            scope.report(Fault.Kind.EMPTY_SET.at(slot.span(), record.name()));
        }
        list(slot.span(), columns, column -> {
            parts.text(slot.qualifier()).name(column.name()).text(" = ");
            if (copy == null) {
                bind(column);
            } else {
                parts.text(copy.before()).name(column.name()).text(copy.after());
            }
        });
    }

    private List<WrittenColumn<V>> inserted(WrittenRecord<V> record, Set<String> given) {
        return record.columns().stream()
                .filter(column ->
                        column.inserted() && !given.contains(column.name().label()))
                .toList();
    }

    private List<Identifier> names(List<WrittenColumn<V>> columns) {
        return columns.stream().map(WrittenColumn::name).toList();
    }

    private void bind(WrittenColumn<V> column) {
        bindings.add(new Binding<>(column.value(), Usage.VALUE));
        parts.text("?");
    }

    /** Writes a comma-separated list in place of a marker. An empty one takes a neighbouring comma with it. */
    private <T> void list(Span marker, List<T> items, Consumer<T> writer) {
        replace(items.isEmpty() ? template.withComma(marker) : marker);
        for (int i = 0; i < items.size(); i++) {
            parts.text(i == 0 ? "" : ", ");
            writer.accept(items.get(i));
        }
    }

    /** Copies the text up to a span, and skips the span. */
    private PartList replace(Span span) {
        parts.text(template.text().substring(copied, Math.max(copied, span.start())));
        copied = span.end();
        return parts;
    }
}
