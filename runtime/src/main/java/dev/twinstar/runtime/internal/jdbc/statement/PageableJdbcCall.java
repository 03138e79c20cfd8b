package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Slice;
import dev.twinstar.runtime.Window;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.RowRange;
import dev.twinstar.runtime.spi.RowReader;
import org.jspecify.annotations.Nullable;

/** A call that can also end in a page, slice or window. Each of those is made of one or more plain calls. */
public final class PageableJdbcCall extends JdbcCall {
    public PageableJdbcCall(StatementExecutor executor, CompiledStatement statement, @Nullable Projection projection) {
        super(executor, statement, projection);
    }

    @Override
    public <T extends @Nullable Object> Page<T> page(RowReader<T> reader, RowRange range) {
        return new PagedCall<>(executor, this, reader, range).page();
    }

    @Override
    public <T extends @Nullable Object> Slice<T> slice(RowReader<T> reader, RowRange range) {
        return new PagedCall<>(executor, this, reader, range).slice();
    }

    @Override
    public <T extends @Nullable Object> Window<T> window(RowReader<T> reader, Keyset keyset) {
        return WindowCall.run(executor, this, (Reader<T>) reader, keyset);
    }
}
