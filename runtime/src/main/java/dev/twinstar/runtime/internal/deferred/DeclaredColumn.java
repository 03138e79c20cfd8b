package dev.twinstar.runtime.internal.deferred;

import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.spi.RowColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The one implementation of {@link RowColumn}. */
public record DeclaredColumn(ReadColumn read, boolean inserted, boolean updated, Purpose purpose) implements RowColumn {
    public DeclaredColumn(ReadColumn read, boolean inserted, boolean updated) {
        this(read, inserted, updated, read.id() ? Purpose.ID : Purpose.PLAIN);
    }

    static List<DeclaredColumn> all(RowColumn... columns) {
        return Arrays.stream(columns).map(DeclaredColumn.class::cast).toList();
    }

    public static List<ReadColumn> reads(RowColumn... columns) {
        List<ReadColumn> reads = new ArrayList<>();
        for (RowColumn column : columns) {
            reads.add(((DeclaredColumn) column).read);
        }
        return List.copyOf(reads);
    }

    @Override
    public RowColumn from(String table, String label) {
        return new DeclaredColumn(read.from(Identifier.parse(table), Identifier.parse(label)), false, false);
    }

    @Override
    public RowColumn needed() {
        return new DeclaredColumn(read.asNeeded(), inserted, updated, purpose);
    }

    @Override
    public RowColumn withoutPlaceholder() {
        return new DeclaredColumn(read.with(ReadColumn.IfChecked.FETCHED), inserted, updated, purpose);
    }

    @Override
    public RowColumn optional() {
        return new DeclaredColumn(read.with(ReadColumn.IfChecked.EMPTY), inserted, updated, purpose);
    }

    @Override
    public RowColumn inList(String path) {
        return new DeclaredColumn(read.inList(path), inserted, updated, purpose);
    }

    @Override
    public RowColumn inOptionalPart(String path) {
        return new DeclaredColumn(read.inOptionalPart(path), inserted, updated, purpose);
    }

    @Override
    public RowColumn notInserted() {
        return new DeclaredColumn(read, false, updated, purpose);
    }

    @Override
    public RowColumn notUpdated() {
        return new DeclaredColumn(read, inserted, false, purpose);
    }

    @Override
    public RowColumn embeddedId() {
        return new DeclaredColumn(read, inserted, updated, Purpose.ID);
    }

    @Override
    public RowColumn version() {
        return new DeclaredColumn(read, inserted, updated, Purpose.VERSION);
    }
}
