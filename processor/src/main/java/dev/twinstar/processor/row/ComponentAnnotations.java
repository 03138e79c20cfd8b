package dev.twinstar.processor.row;

import dev.twinstar.Column;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Naming;
import dev.twinstar.Projected;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.runtime.internal.text.Identifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Reads what a record component's annotations say of its columns. */
record ComponentAnnotations(RecordComponentElement element, Naming naming, Report report) {
    static Naming namingOf(TypeElement record) {
        Annotated projected = Annotated.find(record, Projected.class);
        return projected == null ? Naming.SNAKE_CASE : projected.constant("naming", Naming.class);
    }

    RecordModel.Field field(Value value) {
        if (Annotated.has(element, Embedded.class)) {
            report.add(element, Message.EMBEDDED_VALUE, element.getSimpleName());
        }
        String written = columnName();
        return new RecordModel.Field(
                element,
                role(),
                natural(),
                written.isEmpty() ? Identifier.parse(natural()) : identifier(written),
                value);
    }

    RecordModel.Nested nested(TypeMirror declared, RecordModel.Holder holder, RecordModel record) {
        RecordModel.Role role = role();
        if (!columnName().isEmpty()) {
            report.add(element, Message.NAMED_NESTED, element.getSimpleName());
        }
        if (role.id() && holder == RecordModel.Holder.LIST) {
            report.add(element, Message.LIST_AS_ID, element.getSimpleName());
        }
        Annotated embedded = Annotated.find(element, Embedded.class);
        String prefix = embedded != null ? embedded.string("prefix") : role.table() != null ? "" : natural() + "_";
        if (prefix.indexOf('"') >= 0 || prefix.indexOf('\0') >= 0) {
            report.add(element, Message.INVALID_COLUMN_NAME, prefix);
        }
        return new RecordModel.Nested(element, role, natural(), declared, holder, prefix, record);
    }

    private RecordModel.Role role() {
        Annotated column = Annotated.find(element, Column.class);
        Annotated id = Annotated.find(element, Id.class);
        Annotated from = Annotated.find(element, From.class);
        return new RecordModel.Role(
                id != null,
                id != null && id.flag("generated"),
                column == null || column.flag("insertable"),
                column == null || column.flag("updatable"),
                from == null ? null : identifier(from.string("value")));
    }

    private String columnName() {
        Annotated column = Annotated.find(element, Column.class);
        return column == null ? "" : column.string("value");
    }

    private String natural() {
        String name = element.getSimpleName().toString();
        return naming == Naming.EXACT ? name : Names.snakeCase(name);
    }

    private Identifier identifier(String written) {
        if (!Identifier.isWellFormed(written)) {
            report.add(element, Message.INVALID_COLUMN_NAME, written);
        }
        return Identifier.parse(written);
    }
}
