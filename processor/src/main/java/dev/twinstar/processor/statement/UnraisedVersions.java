package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.internal.text.expand.Scope.WrittenColumn;
import dev.twinstar.runtime.internal.text.expand.Scope.WrittenRecord;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Warns of an update that leaves a version as it is, where another statement of the interface shows that the table has one. */
public final class UnraisedVersions {
    private final Map<String, Versioned> byTable = new HashMap<>();
    private final List<Unversioned> updates = new ArrayList<>();

    private record Versioned(String row, Identifier column) {}

    /** {@code assigned} has the columns that the statement sets, by hand or by a marker. */
    private record Unversioned(SqlText sql, Span span, String table, String row, Set<String> assigned) {}

    void add(SqlText sql, Template template, Map<Span, WrittenRecord<Argument>> records, @Nullable Result result) {
        if (result instanceof Result.Rows rows && rows.row() instanceof Result.RecordRow row) {
            for (Leaf leaf : row.record().leaves()) {
                if (leaf.purpose() == Purpose.VERSION) {
                    addVersion(
                            template.tableOfResult(),
                            row.record().name(),
                            leaf.column().name());
                }
            }
        }
        Map<Span, Set<String>> sets = template.updates();
        Map<String, Set<String>> assignedByTable = new HashMap<>();
        records.forEach((span, record) -> {
            String table = template.tableWrittenAt(span);
            List<WrittenColumn<Argument>> versions = record.columns().stream()
                    .filter(column -> column.purpose() == Purpose.VERSION)
                    .toList();
            versions.forEach(version -> addVersion(table, record.name(), version.name()));
            Set<String> byHand = sets.get(span);
            if (byHand != null) {
                Set<String> assigned = assignedByTable.computeIfAbsent(table, key -> new HashSet<>());
                assigned.addAll(byHand);
                record.columns().stream()
                        .filter(WrittenColumn::updated)
                        .forEach(column -> assigned.add(column.name().label()));
                if (versions.isEmpty()) {
                    updates.add(new Unversioned(sql, span, table, record.name(), assigned));
                }
            }
        });
    }

    private void addVersion(String table, String row, Identifier column) {
        if (!table.isEmpty()) {
            byTable.putIfAbsent(table, new Versioned(row, column));
        }
    }

    /** Call this once every statement of the interface has been read. */
    public void report() {
        for (Unversioned update : updates) {
            Versioned version = byTable.get(update.table());
            if (version != null && !update.assigned().contains(version.column().label())) {
                update.sql()
                        .refuse(
                                update.span(),
                                Message.UNRAISED_VERSION,
                                version.row(),
                                update.table(),
                                update.row(),
                                version.column().written());
            }
        }
    }
}
