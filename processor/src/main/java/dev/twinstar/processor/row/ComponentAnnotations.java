package dev.twinstar.processor.row;

import dev.twinstar.Column;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Naming;
import dev.twinstar.Projected;
import dev.twinstar.Version;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Reads what a property's annotations say of its columns. */
record ComponentAnnotations(RowClass.Property property, Naming naming, Report report) {
    static Naming namingOf(TypeElement record) {
        Annotated projected = Annotated.find(record, Projected.class);
        return projected == null ? Naming.SNAKE_CASE : projected.constant("naming", Naming.class);
    }

    RecordModel.Field field(Value value) {
        if (property.has(Embedded.class)) {
            report.add(property.element(), Message.EMBEDDED_VALUE, property.name());
        }
        return new RecordModel.Field(property, role(), natural(), column(), value);
    }

    Identifier column() {
        String written = columnName();
        return written.isEmpty() ? Identifier.parse(natural()) : identifier(written);
    }

    RecordModel.Nested nested(TypeMirror declared, RecordModel.Holder holder, RecordModel record) {
        RecordModel.Role role = role();
        if (!columnName().isEmpty()) {
            report.add(property.element(), Message.NAMED_NESTED, property.name());
        }
        if (role.id() && holder == RecordModel.Holder.LIST) {
            report.add(property.element(), Message.LIST_AS_ID, property.name());
        }
        Annotated embedded = property.annotation(Embedded.class);
        String prefix = embedded != null ? embedded.string("prefix") : role.table() != null ? "" : natural() + "_";
        if (prefix.indexOf('"') >= 0 || prefix.indexOf('\0') >= 0) {
            report.add(property.element(), Message.INVALID_COLUMN_NAME, prefix);
        }
        return new RecordModel.Nested(property, role, natural(), declared, holder, prefix, record);
    }

    private RecordModel.Role role() {
        Annotated column = property.annotation(Column.class);
        Annotated id = property.annotation(Id.class);
        Annotated from = property.annotation(From.class);
        return new RecordModel.Role(
                id != null,
                id != null && id.flag("generated"),
                property.has(Version.class),
                column == null || column.flag("insertable"),
                column == null || column.flag("updatable"),
                column != null && column.flag("optional"),
                isGathered(),
                from == null ? null : identifier(from.string("value")));
    }

    boolean isGathered() {
        Annotated from = property.annotation(From.class);
        return from != null && from.flag("gather");
    }

    private String columnName() {
        Annotated column = property.annotation(Column.class);
        return column == null ? "" : column.string("value");
    }

    private String natural() {
        String name = property.name();
        return naming == Naming.EXACT ? name : Names.snakeCase(name);
    }

    private Identifier identifier(String written) {
        if (!Identifier.isWellFormed(written)) {
            report.add(property.element(), Message.INVALID_COLUMN_NAME, written);
        }
        return Identifier.parse(written);
    }
}
