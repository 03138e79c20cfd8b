package dev.twinstar.processor.statement;

import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.RecordModel;
import java.util.List;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * The copy of its argument that a write returns. The statement itself is run for its key, or else as if it returned nothing.
 *
 * @param row the parameter, or the element of a batch
 * @param generated the id that an INSERT gets from the database
 * @param version the version, if the statement writes it
 * @param inserts whether it is an INSERT, which stores a missing version as 0. An UPDATE adds one
 */
public record ReturnedRow(
        Parameter row,
        RecordModel record,
        @Nullable Leaf generated,
        @Nullable Leaf version,
        boolean inserts) {
    Result result(boolean batch) {
        return generated == null
                ? new Result.Count(TypeKind.VOID)
                : new Result.Keys(
                        batch ? Shape.LIST : Shape.ONE,
                        new Result.ValueRow(generated.field().value()),
                        List.of(generated.column().name()));
    }
}
