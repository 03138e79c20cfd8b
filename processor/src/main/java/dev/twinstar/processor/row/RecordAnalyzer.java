package dev.twinstar.processor.row;

import dev.twinstar.Column;
import dev.twinstar.Id;
import dev.twinstar.Naming;
import dev.twinstar.Projected;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.row.RecordModel.Component;
import dev.twinstar.runtime.internal.text.Identifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Works out a record's columns. Its methods give null after reporting what is wrong. */
public final class RecordAnalyzer {
    private final Mirrors mirrors;
    private final ValueResolver values;
    private final Report report;

    public RecordAnalyzer(Mirrors mirrors, ValueResolver values) {
        this.mirrors = mirrors;
        this.values = values;
        this.report = mirrors.report();
    }

    /** A record that rows are read into. */
    public @Nullable RecordModel forReading(DeclaredType type, Site use) {
        RecordModel record = forWriting(type, use);
        if (record == null) {
            return null;
        }
        int errors = report.errors();
        for (Component component : record.components()) {
            if (!component.value().mapping().readable()) {
                report.add(
                        component.element(),
                        Message.UNREADABLE_TYPE,
                        component.value().declared());
            }
        }
        if (report.errors() == errors && Mirrors.hasTypeVariable(type)) {
            report.add(use, Message.UNREADABLE_TYPE, type);
        }
        return report.errors() == errors ? record : null;
    }

    public @Nullable RecordModel forWriting(DeclaredType type, Site use) {
        TypeElement element = (TypeElement) type.asElement();
        int errors = report.errors();
        if (Mirrors.isRaw(type)) {
            report.add(use, Message.RAW_TYPE, type);
            return null;
        }
        if (element.getRecordComponents().isEmpty()) {
            report.add(element, Message.NO_COLUMNS, type);
        }
        Annotated projected = Annotated.find(element, Projected.class);
        Naming naming = projected == null ? Naming.SNAKE_CASE : projected.constant("naming", Naming.class);
        ValueResolver resolver = values.within(element);
        List<Component> components = new ArrayList<>();
        for (RecordComponentElement component : element.getRecordComponents()) {
            TypeMirror componentType = mirrors.typeIn(type, component);
            Value value = mirrors.mention(componentType, Site.of(component))
                    ? resolver.require(componentType, component, Site.of(component))
                    : null;
            if (value != null) {
                components.add(component(component, naming, value));
            }
        }
        requireDistinctColumns(components);
        return report.errors() == errors ? new RecordModel(type, List.copyOf(components)) : null;
    }

    private Component component(RecordComponentElement element, Naming naming, Value value) {
        Annotated column = Annotated.find(element, Column.class);
        Annotated id = Annotated.find(element, Id.class);
        boolean inserted = (column == null || column.flag("insertable")) && (id == null || !id.flag("generated"));
        boolean updated = (column == null || column.flag("updatable")) && id == null;
        mirrors.mention(element);
        return new Component(element, columnName(element, column, naming), value, inserted, updated);
    }

    private Identifier columnName(RecordComponentElement element, @Nullable Annotated column, Naming naming) {
        String written = column == null ? "" : column.string("value");
        if (written.isEmpty()) {
            String name = element.getSimpleName().toString();
            return Identifier.parse(naming == Naming.EXACT ? name : Names.snakeCase(name));
        }
        Identifier identifier = Identifier.parse(written);
        boolean strayQuote = identifier.name().equals(written) && written.matches("(?s)[\"`\\[].*|.*[\"`]");
        if (identifier.name().isBlank() || strayQuote || written.indexOf('\0') >= 0) {
            report.add(element, Message.INVALID_COLUMN_NAME, written);
        }
        return identifier;
    }

    /** Case is ignored even in exact names, since labels are matched without it. */
    private void requireDistinctColumns(List<Component> components) {
        Map<String, Component> byLabel = new HashMap<>();
        for (Component component : components) {
            Component earlier = byLabel.putIfAbsent(component.column().label(), component);
            if (earlier != null) {
                report.add(
                        component.element(),
                        Message.DUPLICATE_COLUMN,
                        earlier.name(),
                        component.name(),
                        component.column().name());
            }
        }
    }
}
