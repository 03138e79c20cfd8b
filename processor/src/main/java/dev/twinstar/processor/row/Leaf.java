package dev.twinstar.processor.row;

import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import java.util.List;
import java.util.stream.Stream;

/**
 * One column of a record, at any depth.
 *
 * @param parents the nested records on the way to it, outermost first
 * @param inserted whether the marker writes it in an INSERT
 * @param updated whether the marker writes it in a SET list
 */
public record Leaf(
        List<RecordModel.Nested> parents,
        RecordModel.Field field,
        ReadColumn column,
        boolean inserted,
        boolean updated) {
    public List<RecordModel.Component> path() {
        return Stream.<RecordModel.Component>concat(parents.stream(), Stream.of(field))
                .toList();
    }

    public Purpose purpose() {
        if (column.table() != null || isInList()) {
            return Purpose.PLAIN;
        } else if (field.value().isChange()) {
            return Purpose.CHANGE;
        } else if (column.id() || isEmbeddedId()) {
            return Purpose.ID;
        }
        // Behind a prefix, a record with an id is another row, and so the version is that row's.
        boolean ofAnotherRow = parents.stream()
                .dropWhile(parent -> parent.prefix().isEmpty())
                .anyMatch(parent -> parent.record().hasId());
        return field.role().version() && !ofAnotherRow ? Purpose.VERSION : Purpose.PLAIN;
    }

    /** The ids of a record that is embedded without a prefix are the row's own. */
    private boolean isEmbeddedId() {
        int embedded = (int) parents.stream()
                .takeWhile(parent -> parent.prefix().isEmpty() && !parent.role().id())
                .count();
        return path().get(embedded).role().id() && identifies(path(), embedded + 1);
    }

    public boolean isInList() {
        return parents.stream().anyMatch(parent -> parent.holder() == RecordModel.Holder.LIST);
    }

    /** A nested record is identified by its ids, or by all its columns if it has none. */
    static boolean identifies(List<RecordModel.Component> path, int from) {
        for (int i = from; i < path.size(); i++) {
            RecordModel owner = ((RecordModel.Nested) path.get(i - 1)).record();
            if (owner.hasId() && !path.get(i).role().id()) {
                return false;
            }
        }
        return true;
    }

    /** Whether a join could give it several values where the outermost record has room for one. */
    boolean isJoinedSingle() {
        List<RecordModel.Component> path = path();
        for (int i = path.size() - 1; i >= 0; i--) {
            if (path.get(i).role().table() != null) {
                return !isInList() && !field.role().gathered() && !column.id() && identifies(path, i + 1);
            }
        }
        return false;
    }
}
