package dev.twinstar.processor.statement;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Instances;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Writes the code that makes the copies which a write returns. */
final class ReturnedRowWriter {
    private final Members members;
    private final ReturnedRow returned;
    private final TypeName type;
    private final CodeBlock row;

    ReturnedRowWriter(Members members, ReturnedRow returned) {
        this.members = members;
        this.returned = returned;
        this.type = TypeName.get(returned.record().type());
        this.row = CodeBlock.of("$N", returned.row().javaName());
    }

    /** The end of a method that writes one row. {@code run} sends the statement, and gives any key. */
    CodeBlock one(CodeBlock run) {
        Leaf id = returned.generated();
        return id != null
                ? statement(
                        "return $L",
                        with(returned.record(), id.path(), withVersion().orElse(row), run))
                : statement("$L", run).toBuilder()
                        .addStatement("return $L", written())
                        .build();
    }

    /** Declares the list of a batch's rows. They are noted as they are sent, since the elements may be readable only once. */
    CodeBlock beforeBatch(String list) {
        return statement("$T<$T> $N = new $T<>()", List.class, type, list, ArrayList.class);
    }

    CodeBlock forElement(String list) {
        return statement("$N.add($L)", list, written());
    }

    CodeBlock afterBatch(String list, CodeBlock run, Names locals) {
        Leaf id = returned.generated();
        CodeBlock.Builder code = CodeBlock.builder();
        if (id == null) {
            code.addStatement(run);
        } else {
            String keys = locals.variable("keys");
            String each = locals.variable("written");
            TypeName key = TypeName.get(id.field().value().declared()).box();
            code.addStatement("$T<$T> $N = $L.iterator()", Iterator.class, key, keys, run)
                    .addStatement(
                            "$N.replaceAll($N -> $L)",
                            list,
                            each,
                            with(
                                    returned.record(),
                                    id.path(),
                                    CodeBlock.of("$N", each),
                                    CodeBlock.of("$N.next()", keys)));
        }
        return code.addStatement("return $N", list).build();
    }

    /** A copy with the new version. A record that does not change needs none. */
    private CodeBlock written() {
        RecordModel record = returned.record();
        return withVersion()
                .orElseGet(() -> RowClassReader.isRecord(record.type())
                        ? row
                        : CodeBlock.of("$N($L)", copier(record, List.of()), row));
    }

    /** Empty if the version that is stored is sure to be the argument's. */
    private Optional<CodeBlock> withVersion() {
        Leaf version = returned.version();
        if (version == null) {
            return Optional.empty();
        }
        Value value = version.field().value();
        TypeName number = value.mapping().type().unbox();
        CodeBlock old = row;
        for (RecordModel.Component step : version.path()) {
            old = read(old, step);
        }
        CodeBlock stored;
        if (!returned.inserts()) {
            stored = CodeBlock.of(number.equals(TypeName.SHORT) ? "(short) ($L + 1)" : "$L + 1", old);
        } else if (value.declared().getKind().isPrimitive()) {
            return Optional.empty();
        } else {
            String zero = number.equals(TypeName.SHORT) ? "(short) 0" : number.equals(TypeName.LONG) ? "0L" : "0";
            stored = CodeBlock.of("$T.requireNonNullElse($L, $L)", Objects.class, old, zero);
        }
        return Optional.of(with(returned.record(), version.path(), row, stored));
    }

    private CodeBlock with(RecordModel record, List<RecordModel.Component> path, CodeBlock of, CodeBlock value) {
        return CodeBlock.of("$N($L, $L)", copier(record, path), of, value);
    }

    /** A method that copies a row. Unless the path is empty, it also takes a new value for the column at its end. */
    private String copier(RecordModel record, List<RecordModel.Component> path) {
        TypeName copied = TypeName.get(record.type());
        CodeBlock original = CodeBlock.of("row");
        List<CodeBlock> values = record.components().stream()
                .map(component -> !path.isEmpty() && component.equals(path.get(0))
                        ? replaced(original, path)
                        : CodeBlock.of("row.$L", component.property().access()))
                .toList();
        CodeBlock body = Instances.returning(record.construction(), values, new Names(List.of("row", "value")));
        return members.method(List.of(copied, body), "copy" + record.name(), method -> {
            method.returns(copied).addParameter(copied, "row").addCode(body);
            if (!path.isEmpty()) {
                RecordModel.Field column = (RecordModel.Field) path.get(path.size() - 1);
                method.addParameter(TypeName.get(column.value().declared()), "value");
            }
        });
    }

    private CodeBlock replaced(CodeBlock owner, List<RecordModel.Component> path) {
        CodeBlock value = CodeBlock.of("value");
        if (!(path.get(0) instanceof RecordModel.Nested nested)) {
            return value;
        }
        CodeBlock copy = with(nested.record(), path.subList(1, path.size()), read(owner, nested), value);
        return isOptional(nested) ? CodeBlock.of("$T.of($L)", Optional.class, copy) : copy;
    }

    /** A nested id that holds only the generated column may be absent from the argument, and is then not read. */
    private static CodeBlock read(CodeBlock owner, RecordModel.Component step) {
        return CodeBlock.of("$L.$L$L", owner, step.property().access(), isOptional(step) ? ".orElse(null)" : "");
    }

    private static boolean isOptional(RecordModel.Component step) {
        return step instanceof RecordModel.Nested nested && nested.holder() == RecordModel.Holder.OPTIONAL;
    }

    private static CodeBlock statement(String format, Object... arguments) {
        return CodeBlock.builder().addStatement(format, arguments).build();
    }
}
