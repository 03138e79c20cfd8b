package dev.twinstar.runtime.internal.jdbc.connection;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.failure.Unchecked;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state that all users of one database's connections share. */
public final class Connections {
    /** The longest timeout. Drivers count it in milliseconds, in an int. */
    public static final int LONGEST_SECONDS = 24 * 86_400;

    public final ConnectionSource source;
    public final OpenStreams streams = new OpenStreams();
    final @Nullable FrameworkConnections framework;

    @SuppressWarnings("ThreadLocalUsage") // each database has transactions of its own
    final ThreadLocal<@Nullable OpenTransaction> bound = new ThreadLocal<>();

    private final Function<DatabaseException, RuntimeException> translator;

    /** Null until the first connection has shown which database this is. */
    public volatile @Nullable Vendor vendor;

    /** Whether the driver takes several queries in one text; null until a plan asks. */
    public volatile @Nullable Boolean pipelines;

    public Connections(ConnectionSource source, Function<DatabaseException, RuntimeException> translator) {
        this.source = source;
        this.framework = source instanceof FrameworkConnections provided ? provided : null;
        this.translator = translator;
    }

    /** The thread's transaction, unless a framework has suspended it. */
    @Nullable
    OpenTransaction transaction() {
        OpenTransaction transaction = bound.get();
        return transaction == null || transaction.isSuspended() ? null : transaction;
    }

    Vendor vendorOf(Connection connection) throws SQLException {
        Vendor known = vendor;
        if (known == null) {
            known = Vendor.of(connection).withSettingsOf(connection);
            vendor = known;
        }
        return known;
    }

    /** The shorter of a timeout and what is left of a framework's transaction. In both, zero means no limit. */
    public int timeLimit(int seconds) {
        int left = framework == null ? 0 : Math.min(framework.provider().secondsLeft(), LONGEST_SECONDS);
        return left > 0 && (seconds == 0 || left < seconds) ? left : seconds;
    }

    /** Applies the user's exception translator. Each failure passes here once, where it is created. */
    public RuntimeException reported(DatabaseException failure) {
        try {
            return Objects.requireNonNull(translator.apply(failure), "The exception translator returned null");
        } catch (RuntimeException broken) {
            Unchecked.suppress(failure, broken);
            return failure;
        }
    }
}
