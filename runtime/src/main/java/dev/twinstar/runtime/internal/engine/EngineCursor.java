package dev.twinstar.runtime.internal.engine;

import dev.twinstar.runtime.Engine;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.call.ColumnCursor;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.PlainValues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The columns of an engine's rows. */
final class EngineCursor extends ColumnCursor {
    private final Engine.Rows rows;

    EngineCursor(Engine.Rows rows, int[] positions, @Nullable JsonCodec json) {
        super(positions, json);
        this.rows = rows;
    }

    @Override
    protected ColumnCursor skipping(int columns) {
        return new EngineCursor(rows, Arrays.copyOfRange(positions, columns, positions.length), json);
    }

    @Override
    protected @Nullable Object read(int column, Codec<?> codec) {
        Object plain = rows.get(positions[column - 1] - 1);
        return plain == null ? null : PlainValues.stored(plain, codec);
    }

    @Override
    protected boolean isNull(int column) {
        return rows.get(positions[column - 1] - 1) == null;
    }

    @Override
    protected String label(int column) {
        return rows.columns().get(positions[column - 1] - 1);
    }
}
