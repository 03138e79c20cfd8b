package dev.twinstar.processor.statement;

import dev.twinstar.processor.read.Construction;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.row.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code @Procedure}: its call, and what the method takes from it.
 *
 * @param taken one for each property of the holder, in order; without a holder, the method's result or nothing
 * @param holder how to make the record or class that the method returns them in, if it does
 */
public record ProcedureModel(
        StatementModel.Constant call,
        List<Taken> taken,
        @Nullable Construction holder) implements StatementModel.Text {
    /** Something that the procedure gives. Its {@code argument} counts from 1, and is 0 for a result set. */
    public sealed interface Taken {}

    record OutValue(int argument, String name, Value value) implements Taken {}

    /** {@code name} is also that of the cursor that stands for a result set. */
    record Rows(int argument, String name, Shape shape, Result.RowKind row) implements Taken {}
}
