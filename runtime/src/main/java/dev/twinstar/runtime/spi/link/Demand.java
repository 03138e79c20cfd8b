package dev.twinstar.runtime.spi.link;

import dev.twinstar.runtime.internal.link.CallLog;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.RowReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The components that a caller reads, on their way to the query. A caller leaves its demand on the thread, addressed to one
 * method of one object, and that method takes it as its first act. Anything that stands between the two, such as a cache
 * or a decorator, is not the addressee, and so gets whole rows.
 */
public final class Demand {
    final Projection projection;

    /** What the caller's proof took the rows for. It is null for a plan's demand, which only the plan's own class takes. */
    final @Nullable Rows rows;

    /** Where a failed check is reported; null if it is not. */
    final @Nullable CallLog log;

    /** Whether this caller, or one that it serves, is {@code @Narrowed}. */
    final boolean required;

    /** The last reader that was found to fit the rows. A race does no harm. */
    private @Nullable RowReader<?> fitting;

    /** A row type, the path of the component that each of its columns fills, and the digest of how it is made. */
    record Rows(Class<?> type, List<String> components, String construction) {}

    Demand(Projection projection, @Nullable Rows rows, @Nullable CallLog log, boolean required) {
        this.projection = projection;
        this.rows = rows;
        this.log = log;
        this.required = required;
    }

    /** For a plan that is about to call a query of its own class. Null leaves nothing. A {@link #clear} must follow the call. */
    public static void leave(@Nullable Projection projection, Object receiver, String method) {
        if (projection != null) {
            PendingDemand.leave(new Demand(projection, null, null, false), receiver, method);
        }
    }

    /** Withdraws a demand that no method has taken. */
    public static void clear() {
        PendingDemand.clear();
    }

    /**
     * For a query: what its caller reads, or null for all.
     *
     * @param signatures those by which the method can be called, such as {@code find(java.lang.String)}, with spaces between
     */
    public static @Nullable Projection take(Object receiver, String signatures, Class<?> row, RowReader<?> reader) {
        return take(receiver, signatures, row, reader, "");
    }

    /** The same for a query that has a {@link Narrowable#construction}, whose digest is given. */
    public static @Nullable Projection take(
            Object receiver, String signatures, Class<?> row, RowReader<?> reader, String construction) {
        Demand demand = PendingDemand.take(receiver, signatures);
        return demand != null && demand.fits(row, reader, construction) ? demand.projection : null;
    }

    @SuppressWarnings("ReferenceEquality") // a generated class keeps its readers
    private boolean fits(Class<?> row, RowReader<?> reader, String construction) {
        if (rows == null || reader == fitting) {
            return true;
        } else if (!rows.equals(new Rows(row, reader.components(), construction))) {
            refuse("the query gives other rows, of " + row.getName() + ", than the caller was compiled for");
            return false;
        }
        fitting = reader;
        return true;
    }

    boolean awaitsReport() {
        return log != null && log.isSilentSoFar(required);
    }

    void refuse(String reason) {
        if (log != null) {
            log.fetchesAll(reason, required);
        }
    }
}
