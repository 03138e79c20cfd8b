package dev.twinstar.processor.row;

import com.palantir.javapoet.TypeName;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Naming;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.read.PropertyChecks;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.runtime.Change;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Works out the columns of a record or class. Its methods give null after reporting what is wrong. */
public final class RecordAnalyzer {
    private static final int MOST_COLUMNS = 4096;
    private static final int DEEPEST = 32;

    private final Mirrors mirrors;
    private final Nullness nullness;
    private final ValueResolver values;
    private final Report report;
    private final Deque<TypeName> open = new ArrayDeque<>();
    private int columns;

    public RecordAnalyzer(Mirrors mirrors, Nullness nullness, ValueResolver values) {
        this.mirrors = mirrors;
        this.nullness = nullness;
        this.values = values;
        this.report = mirrors.report();
    }

    /** A row that is read, and so must be one that generated code can make. */
    public @Nullable RecordModel forReading(DeclaredType type, Site use) {
        RecordModel record = forWriting(type, use);
        if (record == null) {
            return null;
        }
        int errors = report.errors();
        for (Leaf leaf : record.leaves()) {
            Value value = leaf.field().value();
            if (value.isChange()) {
                report.add(
                        use, Message.CHANGE_READ, record.name(), leaf.column().component());
                return null;
            } else if (!value.mapping().readable()) {
                report.add(leaf.field().element(), Message.UNREADABLE_TYPE, value.declared());
            }
        }
        if (report.errors() == errors && Mirrors.hasTypeVariable(type)) {
            report.add(use, Message.UNREADABLE_TYPE, type);
        }
        record.withNested().forEach(row -> row.construction().require(use, mirrors));
        if (record.gathers()) {
            requireIds(record);
        }
        return report.errors() == errors ? record : null;
    }

    /** The name that a property has as a column, whatever its type. */
    public Identifier columnName(DeclaredType owner, RowClass.Property property) {
        Naming naming = ComponentAnnotations.namingOf((TypeElement) owner.asElement());
        return new ComponentAnnotations(property, naming, report).column();
    }

    private void requireIds(RecordModel gathered) {
        if (!gathered.hasId()) {
            report.add(gathered.type().asElement(), Message.MISSING_ID, gathered.name());
        }
        requireIdsInLists(gathered);
    }

    private void requireIdsInLists(RecordModel record) {
        for (RecordModel.Component component : record.components()) {
            if (component instanceof RecordModel.Nested nested && nested.holder() == RecordModel.Holder.LIST) {
                requireIds(nested.record());
            } else if (component instanceof RecordModel.Nested nested) {
                requireIdsInLists(nested.record());
                // Without an id, whether it is present would be judged by the first of its set's values.
                if (!nested.record().hasId()
                        && nested.record().components().stream()
                                .anyMatch(own -> own.role().gathered())) {
                    report.add(
                            nested.record().type().asElement(),
                            Message.MISSING_ID,
                            nested.record().name());
                }
            }
        }
    }

    public @Nullable RecordModel forWriting(DeclaredType type, Site use) {
        columns = 0;
        int errors = report.errors();
        RecordModel record = analyze(type, use, values);
        if (columns > MOST_COLUMNS) {
            report.add(use, Message.TOO_LARGE, type, MOST_COLUMNS, DEEPEST);
            return null;
        }
        if (record != null) {
            new VersionChecks(report).checkWhole(record);
        }
        return record != null && hasDistinctColumns(record) && report.errors() == errors ? record : null;
    }

    /** Components with mistakes are left out, so that the others can still be checked. */
    private @Nullable RecordModel analyze(DeclaredType type, Site use, ValueResolver around) {
        TypeElement element = (TypeElement) type.asElement();
        if (Mirrors.isRaw(type)) {
            report.add(use, Message.RAW_TYPE, type);
            return null;
        }
        // Names are compared because javac takes exponential time to tell deeply nested types apart.
        TypeName name = TypeName.get(type);
        if (open.contains(name)) {
            report.add(use, Message.SELF_CONTAINING, type);
            return null;
        }
        columns += open.size() < DEEPEST ? 0 : MOST_COLUMNS + 1;
        RowClass rowClass = RowClassReader.read(type, mirrors);
        new PropertyChecks(mirrors).check(type, rowClass.properties());
        if (rowClass.properties().isEmpty()) {
            report.add(element, Message.NO_COLUMNS, type);
        }
        Naming naming = ComponentAnnotations.namingOf(element);
        ValueResolver resolver = around.within(element);
        List<RecordModel.Component> components = new ArrayList<>();
        open.push(name);
        try {
            for (RowClass.Property property : rowClass.properties()) {
                RecordModel.Component read =
                        columns > MOST_COLUMNS ? null : component(type, property, naming, resolver);
                if (read != null) {
                    new OptionalColumns(nullness, report).check(read);
                    new VersionChecks(report).check(read);
                    components.add(read);
                }
            }
        } finally {
            open.pop();
        }
        return new RecordModel(type, List.copyOf(components), rowClass.construction());
    }

    private RecordModel.@Nullable Component component(
            DeclaredType owner, RowClass.Property property, Naming naming, ValueResolver resolver) {
        Element element = property.element();
        TypeMirror type = mirrors.typeIn(owner, element);
        if (!mirrors.mention(type, Site.of(element))) {
            return null;
        }
        mirrors.mention(element);
        ComponentAnnotations annotations = new ComponentAnnotations(property, naming, report);
        if (annotations.isGathered()) {
            columns++;
            Value value = gatheredValue(type, property, resolver);
            return value == null ? null : annotations.field(value);
        }
        if (mirrors.argumentOf(type, Change.class) != null) {
            columns++;
            Value value = changedValue(type, property, resolver);
            return value == null ? null : annotations.field(value);
        }
        TypeMirror optional = mirrors.argumentOf(type, Optional.class);
        TypeMirror listed = resolver.single(type) == null ? mirrors.argumentOf(type, List.class) : null;
        TypeMirror inner = optional != null ? optional : listed != null ? listed : type;
        if (!resolver.isSpread(inner, property)) {
            columns++;
            Value value = resolver.require(type, property);
            return value == null ? null : annotations.field(value);
        }
        RecordModel record = analyze((DeclaredType) inner, Site.of(element), resolver);
        RecordModel.Holder holder = optional != null
                ? RecordModel.Holder.OPTIONAL
                : listed != null
                        ? RecordModel.Holder.LIST
                        : nullness.ofProperty(property) ? RecordModel.Holder.NULLABLE : RecordModel.Holder.PLAIN;
        // A record that is refused still counts, or one that holds itself in many ways would be followed without end.
        columns += record == null || record.components().isEmpty() ? 1 : 0;
        return record == null ? null : annotations.nested(type, holder, record);
    }

    /** How the new value of a {@code Change} is written. */
    private @Nullable Value changedValue(TypeMirror type, RowClass.Property property, ValueResolver resolver) {
        Value value = resolver.require(mirrors.firstArgument(type), property.converted());
        if (value != null && (value.optional() || property.has(Id.class) || property.has(From.class))) {
            report.add(property.element(), Message.CHANGE_ROLE, property.name());
            return null;
        }
        return value == null ? null : new Value(type, false, value.mapping(), nullness.hasNonNullArgument(property));
    }

    /** How an element of a gathered set is read. */
    private @Nullable Value gatheredValue(TypeMirror type, RowClass.Property property, ValueResolver resolver) {
        TypeMirror element = mirrors.argumentOf(type, Set.class);
        if (element == null || Mirrors.is(element, Optional.class) || resolver.isSpread(element, property)) {
            report.add(property.element(), Message.GATHERED_TYPE, property.name(), type);
            return null;
        } else if (property.has(Id.class)) {
            report.add(property.element(), Message.LIST_AS_ID, property.name());
            return null;
        }
        return resolver.require(element, property.converted());
    }

    /** Case is ignored even in exact names, since labels are matched without it. */
    private boolean hasDistinctColumns(RecordModel record) {
        Map<String, ReadColumn> byLabel = new HashMap<>();
        List<Leaf> leaves = record.leaves();
        for (Leaf leaf : leaves) {
            ReadColumn column = leaf.column();
            ReadColumn earlier = byLabel.putIfAbsent(column.key(), column);
            if (earlier != null) {
                report.add(
                        leaf.path().get(0).element(),
                        Message.DUPLICATE_COLUMN,
                        earlier.component(),
                        column.component(),
                        column.name().name());
            }
        }
        return byLabel.size() == leaves.size();
    }
}
