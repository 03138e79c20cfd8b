package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.Runner;
import org.jspecify.annotations.Nullable;

/**
 * A database for one narrowed call. A method begins its statement before it evaluates any Java expression, so the first
 * statement is the call's own, and any that an expression runs fetches all its columns.
 */
public final class NarrowedDatabase extends JdbcDatabase {
    private @Nullable Projection projection;

    private NarrowedDatabase(JdbcDatabase database, @Nullable Projection projection) {
        super(database.statements, database.transactions, database.steps);
        this.projection = projection;
    }

    public static Database of(Runner runner, Projection projection) {
        return new NarrowedDatabase((JdbcDatabase) runner, projection);
    }

    @Override
    @Nullable
    Projection takeProjection() {
        Projection taken = projection;
        projection = null;
        return taken;
    }

    @Override
    public Runner forOwnStatement() {
        return new NarrowedDatabase(this, takeProjection());
    }
}
