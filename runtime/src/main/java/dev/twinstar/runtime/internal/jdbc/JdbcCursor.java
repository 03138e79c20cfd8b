package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.vendor.Cell;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.Cursor;
import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.ValueType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result set as one reader sees it: which columns are the reader's, and how each is read. Every failure names its column. */
final class JdbcCursor implements Cursor {
    /** The JIT inlines no getter whose return type has yet to be resolved from here. */
    static final List<Class<?>> RESOLVED = List.of(BigDecimal.class, LocalDate.class, LocalDateTime.class);

    private final ResultSet results;
    private final int[] positions;
    private final boolean inOrder;
    private final Cell[] cells;
    private final @Nullable Kind[] direct;
    private final Vendor vendor;
    private final @Nullable JsonCodec json;
    private @Nullable JdbcCursor @Nullable [] nested;

    JdbcCursor(ResultSet results, int[] positions, Vendor vendor, @Nullable JsonCodec json) throws SQLException {
        this.results = results;
        this.positions = positions;
        this.vendor = vendor;
        this.json = json;
        cells = new Cell[positions.length];
        direct = new Kind[positions.length];
        ResultSetMetaData metaData = results.getMetaData();
        boolean same = true;
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new Cell(results, metaData, positions[i]);
            direct[i] = positions[i] == 0 ? null : vendor.directKind(cells[i]);
            same &= positions[i] == i + 1;
        }
        inOrder = same;
    }

    private JdbcCursor(JdbcCursor whole, int skipped) {
        results = whole.results;
        vendor = whole.vendor;
        json = whole.json;
        positions = Arrays.copyOfRange(whole.positions, skipped, whole.positions.length);
        cells = Arrays.copyOfRange(whole.cells, skipped, whole.cells.length);
        direct = Arrays.copyOfRange(whole.direct, skipped, whole.direct.length);
        inOrder = false;
    }

    static int[] inOrder(int count) {
        int[] positions = new int[count];
        Arrays.setAll(positions, i -> i + 1);
        return positions;
    }

    @Override
    public Row row() {
        return new JdbcRow(this, results, positions, inOrder, direct);
    }

    @Override
    public Cursor at(int column) {
        if (nested == null) {
            nested = new JdbcCursor[cells.length];
        }
        JdbcCursor cursor = nested[column - 1];
        if (cursor == null) {
            cursor = new JdbcCursor(this, column - 1);
            nested[column - 1] = cursor;
        }
        return cursor;
    }

    @Override
    public boolean allNull(int... columns) {
        for (int column : columns) {
            try {
                if (results.getObject(positions[column - 1]) != null) {
                    return false;
                }
            } catch (SQLException e) {
                throw failure(column, e);
            }
        }
        return true;
    }

    /** The column's value before any conversion. */
    @Nullable
    Object stored(int column, ValueType<?> type) {
        if (positions[column - 1] == 0) {
            return null;
        }
        Cell cell = cells[column - 1];
        Codec<?> codec = Codec.of(type);
        try {
            return codec.kind() == Kind.ARRAY
                    ? vendor.readArray(cell, codec.innerKinds().get(0))
                    : vendor.read(cell, codec.kind());
        } catch (SQLException | RuntimeException e) {
            throw failure(column, e);
        }
    }

    <T> @Nullable T get(int column, ValueType<T> type) {
        Object stored = stored(column, type);
        try {
            return stored == null ? null : Codec.of(type).read(stored, json);
        } catch (RuntimeException e) {
            throw failure(column, e);
        }
    }

    <T> T require(int column, ValueType<T> type, T unfetched) {
        if (positions[column - 1] == 0) {
            return unfetched;
        }
        T value = get(column, type);
        if (value == null) {
            throw nullIntoPrimitive(column);
        }
        return value;
    }

    ValueException nullIntoPrimitive(int column) {
        return failure(
                column,
                new ValueException("it is NULL, which a primitive cannot hold. Use the boxed type or an Optional"));
    }

    ValueException failure(int column, Exception cause) {
        try {
            return Failures.reading(vendor.mapKey(cells[column - 1].label()), cause);
        } catch (SQLException e) {
            cause.addSuppressed(e);
            return Failures.reading("of the result", cause);
        }
    }
}
