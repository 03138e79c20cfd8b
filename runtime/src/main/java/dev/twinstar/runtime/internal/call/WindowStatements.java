package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.deferred.ShapeCache;
import dev.twinstar.runtime.internal.text.dialect.NullOrder;
import dev.twinstar.runtime.internal.text.dialect.Quoting;
import dev.twinstar.runtime.internal.text.outline.WindowQuery;
import dev.twinstar.runtime.internal.value.KeysetText;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements for the windows of one query in one order. They differ by which keys of the keyset are NULL. */
public final class WindowStatements {
    public final KeysetText keysets;
    public final WindowQuery query;

    /** The database on which the keys' types were last found to suit a keyset. */
    public volatile @Nullable Object checkedOn;

    /** The classes of the keys in the latest result; empty before the first. */
    public volatile List<Class<?>> keyClasses = List.of();

    private final NullOrder nullOrder;
    private final CompiledStatement statement;
    private final RenderedSql rendered;
    private final ShapeCache shapes = new ShapeCache();

    /** What a placeholder takes: a key of the keyset, or else an argument of the call. */
    public record Source(boolean isKey, int index) {}

    /** One window's statement, with the source of each of its values. */
    public record Written(CompiledStatement statement, List<Source> sources) {}

    private record Shape(@Nullable BitSet nulls, int branchLimit) {}

    private WindowStatements(CompiledStatement statement, Quoting quoting, NullOrder nullOrder) {
        this.nullOrder = nullOrder;
        this.statement = statement;
        rendered = statement.rendered(quoting);
        query = WindowQuery.read(rendered.draft(), quoting.dialect(), nullOrder);
        keysets = new KeysetText(query.orderText(), query.keys().size());
    }

    /** {@code statement} has its limit and its whole order, and is narrowed if it is to be. */
    public static WindowStatements of(CompiledStatement statement, Quoting quoting, NullOrder nullOrder) {
        WindowStatements known = statement.windows;
        if (known == null || !known.rendered.quoting().equals(quoting) || !known.nullOrder.equals(nullOrder)) {
            known = new WindowStatements(statement, quoting, nullOrder);
            statement.windows = known;
        }
        return known;
    }

    /** The text of a key, for a message. */
    public String textOf(int key) {
        WindowQuery.Key wanted = query.keys().get(key);
        return rendered.draft().substring(wanted.value().start(), wanted.value().end());
    }

    /** The statement for the rows after these keys, of which the first window has none. */
    public Written after(List<@Nullable Object> keys, int size, @Nullable String textType) {
        BitSet nulls = new BitSet();
        for (int i = 0; i < keys.size(); i++) {
            nulls.set(i, keys.get(i) == null);
        }
        // Sizes are rounded up, so that a few statements serve them all.
        Shape shape = keys.isEmpty() ? new Shape(null, 0) : new Shape(nulls, 2 * Integer.highestOneBit(size));
        if (shapes.get(shape) instanceof Written known) {
            return known;
        }
        WindowWriter writer = new WindowWriter(rendered, query, textType);
        writer.write(shape.nulls, shape.branchLimit);
        Written written = new Written(statement.rewritten(writer.parts()), List.copyOf(writer.sources()));
        shapes.put(shape, written, written.statement.draft().length());
        return written;
    }
}
