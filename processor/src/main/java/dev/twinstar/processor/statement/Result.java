package dev.twinstar.processor.statement;

import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import javax.lang.model.type.TypeKind;

/** What a method returns. */
public sealed interface Result {
    /** The rows of a {@code @Query}. */
    record Rows(Shape shape, RowKind row) implements Result {}

    /** The count of an {@code @Update}, as void, int, long or boolean. */
    record Count(TypeKind kind) implements Result {}

    enum Shape {
        ONE,
        NULLABLE,
        OPTIONAL,
        LIST,
        SET
    }

    /** What each row becomes. */
    sealed interface RowKind {}

    record RecordRow(RecordModel record) implements RowKind {}

    record ValueRow(Value value) implements RowKind {}

    record MapRow() implements RowKind {}
}
