package dev.twinstar.processor.statement;

import dev.twinstar.Dialect;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.Mapping;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.processor.schema.resolve.Analysis;
import dev.twinstar.processor.schema.table.BuiltInNames;
import dev.twinstar.processor.schema.table.Field;
import dev.twinstar.processor.schema.table.Relation;
import dev.twinstar.processor.schema.token.StatementText;
import dev.twinstar.runtime.internal.text.dialect.DialectTraits;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Usage;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.outline.PrefixAdvice;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ColumnType;
import dev.twinstar.runtime.internal.value.Kind;
import java.util.List;
import java.util.function.Predicate;

/** Reports what a schema says of one statement, and compares its columns with the method's types. */
final class StatementCheck {
    private final StatementModel statement;
    private final Analysis analysis;
    private final Nullness nullness;
    private final SqlText sql;
    private final Dialect dialect;
    private final Span whole;

    StatementCheck(StatementModel statement, Analysis analysis, Mirrors mirrors, Nullness nullness) {
        StatementText text = statement.written().text();
        this.statement = statement;
        this.analysis = analysis;
        this.nullness = nullness;
        this.sql = new SqlText(text.text(), statement.written().site(), mirrors.report());
        this.dialect = text.dialect();
        this.whole = new Span(0, text.text().length());
    }

    void run() {
        analysis.problems().forEach(this::report);
        analysis.uses().forEach(this::parameter);
        if (statement.result() instanceof Result.Rows rows && rows.row() instanceof Result.RecordRow row) {
            row.record().leaves().forEach(leaf -> component(row.record(), leaf));
        } else if (statement.result() instanceof Result.Rows rows && rows.row() instanceof Result.ValueRow row) {
            value(rows.shape(), row.value());
        } else if (statement.result() instanceof Result.Keys keys) {
            keys(keys);
        }
    }

    /** The schema's checks know a column only by its name, and not that it is a nested record's. */
    private void report(Analysis.Problem problem) {
        List<Object> details = problem.details();
        String advice = problem.message() == Message.UNKNOWN_MARKED_COLUMN ? prefixAdvice(details.get(0)) : "";
        if (advice.isEmpty()) {
            sql.report(problem);
        } else {
            // A likely misspelling is worth a mention, but a list of the table's columns is not the fix.
            Object guess = details.get(2).toString().endsWith("?") ? details.get(2) : "";
            sql.refuse(problem.span(), Message.UNKNOWN_NESTED_COLUMN, details.get(0), details.get(1), guess, advice);
        }
    }

    private String prefixAdvice(Object name) {
        List<ReadColumn> read =
                statement.result() instanceof Result.Rows rows && rows.row() instanceof Result.RecordRow row
                        ? row.record().columns()
                        : List.of();
        for (List<ReadColumn> columns : List.of(read, statement.written().writtenColumns())) {
            for (ReadColumn column : columns) {
                if (column.name().name().equals(name)) {
                    return PrefixAdvice.of(column, columns);
                }
            }
        }
        return "";
    }

    private void parameter(Analysis.Use use) {
        Scope.Binding<Argument> binding = statement.written().bindings().get(use.parameter());
        Mapping mapping = binding.value().mapping();
        if (binding.usage() == Usage.LIST && mapping instanceof Mapping.Many many) {
            mapping = many.element();
        }
        Field column = use.column();
        if (!column.type().takes(mapping.kind(), use.compared(), dialect)) {
            sql.refuse(
                    use.span(),
                    Message.PARAMETER_TYPE,
                    column.origin(),
                    column.typeName(),
                    binding.value().name(),
                    ValueWriter.name(mapping.type()));
        } else if (mapping.kind() == Kind.STRING && !takesText(column.type())) {
            sql.refuse(
                    use.span(),
                    Message.STRING_PARAMETER,
                    column.origin(),
                    column.typeName(),
                    binding.value().name(),
                    DialectTraits.of(dialect).name
                            + (Trait.TEXT_IS_JSON_STRING.isIn(dialect)
                                    ? " takes for one JSON string"
                                    : " refuses unless the URL has stringtype=unspecified"),
                    column.type() == ColumnType.JSON ? "Mark it @Json" : "Give it the column's type");
        }
    }

    private boolean takesText(ColumnType type) {
        return Trait.STRICT_TEXT.isIn(dialect)
                ? type == ColumnType.TEXT || type == ColumnType.UNKNOWN || type == ColumnType.INTERVAL
                : !Trait.TEXT_IS_JSON_STRING.isIn(dialect) || type != ColumnType.JSON;
    }

    private void component(RecordModel record, Leaf leaf) {
        Relation result = analysis.result();
        String label = leaf.column().label().name();
        String component = record.name() + "." + leaf.column().component();
        List<Field> fields = result.labelled(label);
        Predicate<ReadColumn> inResult =
                column -> !result.labelled(column.label().name()).isEmpty();
        if (fields.isEmpty() && leaf.column().mayBeMissing(record.columns(), inResult)) {
            return;
        }
        if (fields.isEmpty() && !result.mayHave(label) && analysis.problems().isEmpty()) {
            String advice = PrefixAdvice.of(leaf.column(), record.columns());
            sql.refuse(
                    selected(result),
                    Message.MISSING_COLUMN,
                    label,
                    component,
                    Display.listed(result.names()),
                    advice.isEmpty() ? "" : " " + advice + ".");
        } else if (fields.size() > 1) {
            sql.refuse(fields.get(1).span(), Message.LABELLED_TWICE, label, component);
        } else if (fields.size() == 1) {
            Field field = fields.get(0);
            Value value = leaf.field().value();
            String holder = component + " (" + Display.type(value.declared()) + ")";
            if (value.mapping().isArray() && leaf.field().role().table() != null && !canBeRead(field, value)) {
                sql.refuse(field.span(), Message.NOT_GATHERED, field.origin(), field.typeName(), holder);
            } else {
                requireReadable(field, value, holder);
            }
            if (!value.optional()
                    && !leaf.field().role().gathered()
                    && nullness.isNonNull(leaf.field().property(), value.declared())) {
                requireNotNull(withinRow(field, leaf), holder);
            }
        }
    }

    /** A nested record that can be absent is not read if its columns are NULL for want of a row. */
    private static Field withinRow(Field field, Leaf leaf) {
        if (leaf.parents().stream().allMatch(parent -> parent.holder() == RecordModel.Holder.PLAIN)) {
            return field;
        }
        return field.nulls(
                field.nullable()
                        && leaf.column().table() != null
                        && !leaf.column().needed(),
                false);
    }

    private void value(Shape shape, Value value) {
        Relation result = analysis.result();
        if (result.fields().size() > 1) {
            sql.refuse(selected(result), Message.NOT_ONE_COLUMN, result.fields().size(), value.declared());
        } else if (result.fields().size() == 1 && result.complete()) {
            String holder = Display.type(value.declared());
            requireReadable(result.fields().get(0), value, holder);
            if (shape == Shape.ONE && nullness.isNonNull(statement.method().element(), value.declared())) {
                requireNotNull(result.fields().get(0), holder);
            }
        }
    }

    private void keys(Result.Keys keys) {
        Relation table = analysis.target();
        List<Value> values = keys.row().values();
        for (int i = 0; i < values.size(); i++) {
            String key = keys.columns().get(i).name();
            List<Field> fields = table.labelled(key);
            if (!fields.isEmpty()) {
                requireReadable(
                        fields.get(0).at(whole),
                        values.get(i),
                        Display.type(values.get(i).declared()));
            } else if (!table.mayHave(key) && !BuiltInNames.isColumn(key, dialect)) {
                sql.refuse(
                        whole,
                        Message.UNKNOWN_COLUMN,
                        key,
                        "the table, to give as a key",
                        Display.suggestion(key, table.names(), ""));
            }
        }
    }

    private void requireReadable(Field field, Value value, String holder) {
        if (!canBeRead(field, value)) {
            sql.refuse(field.span(), Message.COLUMN_TYPE, field.origin(), field.typeName(), holder);
        }
    }

    private boolean canBeRead(Field field, Value value) {
        return field.type().canBeReadAs(value.mapping().kind(), dialect);
    }

    private void requireNotNull(Field field, String holder) {
        if (field.nullable() || field.outer()) {
            sql.refuse(
                    field.span(),
                    Message.NULLABLE_COLUMN,
                    field.origin(),
                    field.nullable() ? "" : " after the outer join",
                    holder);
        }
    }

    private Span selected(Relation result) {
        List<Field> fields = result.fields();
        return fields.isEmpty()
                ? whole
                : new Span(
                        fields.get(0).span().start(),
                        fields.get(fields.size() - 1).span().end());
    }
}
