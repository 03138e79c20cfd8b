package dev.twinstar.processor.row;

import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a record's nested components out as one list of columns. */
final class Leaves {
    /** PostgreSQL cuts a longer label short. */
    private static final int LONGEST_LABEL = 63;

    private final List<Leaf> leaves = new ArrayList<>();
    private final boolean gathers;

    /** Where a record stands: under which components, with which prefixes, in which table. */
    private record Place(
            List<RecordModel.Nested> parents,
            String prefix,
            String labelPrefix,
            @Nullable Identifier table) {
        Place within(RecordModel.Nested nested) {
            List<RecordModel.Nested> path =
                    Stream.concat(parents.stream(), Stream.of(nested)).toList();
            Identifier alias = nested.role().table();
            return alias == null
                    ? new Place(path, prefix + nested.prefix(), labelPrefix + nested.prefix(), table)
                    : new Place(path, nested.prefix(), labelPrefix + nested.natural() + "_", alias);
        }
    }

    private Leaves(boolean gathers) {
        this.gathers = gathers;
    }

    static List<Leaf> of(RecordModel record) {
        Leaves all = new Leaves(record.gathers());
        all.add(record, new Place(List.of(), "", "", null));
        all.separateLabels();
        return List.copyOf(all.leaves);
    }

    private void add(RecordModel record, Place place) {
        for (RecordModel.Component component : record.components()) {
            if (component instanceof RecordModel.Nested nested) {
                add(nested.record(), place.within(nested));
            } else {
                leaves.add(leaf((RecordModel.Field) component, place));
            }
        }
    }

    private Leaf leaf(RecordModel.Field field, Place place) {
        List<RecordModel.Component> path = Stream.<RecordModel.Component>concat(
                        place.parents().stream(), Stream.of(field))
                .toList();
        String component = path.stream().map(RecordModel.Component::name).collect(Collectors.joining("."));
        boolean id = path.get(0).role().id()
                && Leaf.identifies(path, 1)
                && place.parents().stream().noneMatch(parent -> parent.holder() == RecordModel.Holder.LIST);
        Identifier own = field.role().table();
        Identifier table = own == null ? place.table() : own;
        ReadColumn column = ReadColumn.of(component, field.column().withPrefix(own == null ? place.prefix() : ""), id);
        boolean decidesPresence = IntStream.range(0, place.parents().size())
                .anyMatch(i ->
                        place.parents().get(i).holder() != RecordModel.Holder.PLAIN && Leaf.identifies(path, i + 1));
        column = decidesPresence || (id && gathers) ? column.asNeeded() : column;
        column = inInnermostList(column, path).inOptionalPart(optionalPart(path));
        if (table != null) {
            Identifier label = own == null ? field.column() : Identifier.parse(field.natural());
            return new Leaf(
                    place.parents(), field, column.from(table, label.withPrefix(place.labelPrefix())), false, false);
        }
        boolean inserted = true;
        boolean updated = true;
        // Behind a prefix, a nested record's id is an ordinary column that refers to another row.
        boolean ownIds = true;
        for (RecordModel.Component step : path) {
            inserted &= step.role().insertable() && !(ownIds && step.role().generated());
            updated &= step.role().updatable() && !(ownIds && step.role().id());
            ownIds &=
                    step instanceof RecordModel.Nested nested && nested.prefix().isEmpty();
        }
        return new Leaf(place.parents(), field, column, inserted, updated);
    }

    private static String optionalPart(List<RecordModel.Component> path) {
        int length = path.size();
        while (length > 0 && !path.get(length - 1).role().optional()) {
            length--;
        }
        return path.stream().limit(length).map(RecordModel.Component::name).collect(Collectors.joining("."));
    }

    /** A column that tells whether something around its list is present cannot go with that list. */
    private static ReadColumn inInnermostList(ReadColumn column, List<RecordModel.Component> path) {
        int list = path.size() - 2;
        while (list >= 0 && holder(path, list) != RecordModel.Holder.LIST) {
            list--;
        }
        boolean neededOutside = IntStream.range(0, list)
                .anyMatch(i -> holder(path, i) != RecordModel.Holder.PLAIN && Leaf.identifies(path, i + 1));
        return list < 0 || neededOutside
                ? column
                : column.inList(path.stream()
                        .limit(list + 1)
                        .map(RecordModel.Component::name)
                        .collect(Collectors.joining(".")));
    }

    private static RecordModel.Holder holder(List<RecordModel.Component> path, int index) {
        return ((RecordModel.Nested) path.get(index)).holder();
    }

    /** A joined {@code address}'s {@code id} often gets the same label as the foreign key {@code address_id}, so it is relabelled. */
    private void separateLabels() {
        Set<String> taken = leaves.stream()
                .map(Leaf::column)
                .filter(column -> column.table() == null)
                .map(ReadColumn::key)
                .collect(Collectors.toCollection(HashSet::new));
        leaves.replaceAll(leaf -> {
            ReadColumn column = leaf.column();
            Identifier table = column.table();
            if (table == null || (column.key().length() <= LONGEST_LABEL && taken.add(column.key()))) {
                return leaf;
            }
            ReadColumn relabelled = column.from(table, column.name().withPrefix(table.name() + "__"));
            return new Leaf(leaf.parents(), leaf.field(), relabelled, false, false);
        });
    }
}
