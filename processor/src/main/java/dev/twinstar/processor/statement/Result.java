package dev.twinstar.processor.statement;

import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.MapKey;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.expand.Scope;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What a method returns. */
public sealed interface Result {
    /**
     * The rows of a {@code @Query}. With a {@code key}, they are read as a list is, and returned in a map. If they are {@code
     * paged}, a part of them is read as a list is.
     */
    record Rows(
            Shape shape,
            RowKind row,
            @Nullable MapKey key,
            @Nullable Paged paged) implements Result {
        Rows(Shape shape, RowKind row, @Nullable MapKey key) {
            this(shape, row, key, null);
        }
    }

    /**
     * How a part of a query's rows is asked for and returned.
     *
     * @param parameter the one that says which part
     * @param splice the name that places the limit clause in the text
     * @param springData whether the method returns Spring Data's type
     */
    record Paged(Kind kind, Parameter parameter, String splice, Scope.Total total, boolean springData) {
        /** What the method returns, and the method of {@code Call} that gives it. */
        public enum Kind {
            PAGE,
            SLICE,
            WINDOW
        }

        static @Nullable Paged of(@Nullable Result result) {
            return result instanceof Rows rows ? rows.paged() : null;
        }
    }

    /** The count of a write, as void, int, long or boolean. */
    record Count(TypeKind kind) implements Result {}

    /** What a {@code @Procedure} gives, which its {@link ProcedureModel} lists. */
    record Called() implements Result {}

    /** The generated keys of a write, with their columns in the order in which {@code row} reads them. */
    record Keys(Shape shape, RowKind row, List<Identifier> columns) implements Result {}

    /** What each row becomes. */
    sealed interface RowKind {
        /** The type whose columns the marker stands for, if there is one. */
        default @Nullable TypeMirror recordType() {
            return null;
        }

        /** How each column is read; none if that is not known at compile time. */
        default List<Value> values() {
            return List.of();
        }
    }

    record RecordRow(RecordModel record) implements RowKind {
        @Override
        public TypeMirror recordType() {
            return record.type();
        }

        @Override
        public List<Value> values() {
            return record.leaves().stream().map(leaf -> leaf.field().value()).toList();
        }
    }

    /** Whatever the caller's {@code RowType} says. */
    record ChosenRow(Parameter parameter, TypeMirror recordType) implements RowKind {}

    /** What the mapper that the method names makes of it. */
    record MappedRow(TypeElement mapper, TypeMirror type) implements RowKind {}

    record ValueRow(Value value) implements RowKind {
        @Override
        public List<Value> values() {
            return List.of(value);
        }
    }

    record MapRow() implements RowKind {}
}
