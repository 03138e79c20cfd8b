package dev.twinstar.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import dev.twinstar.Dialect;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Engine;
import dev.twinstar.runtime.JsonCodec;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@code CQL} interface on a session, which it never closes. Consistency, page size and retries are the session's
 * settings. Make one for a session and keep it, since it holds the prepared statements.
 */
public final class CassandraEngine implements Engine {
    private static final int DEFAULT_CONCURRENCY = 32;

    private final CqlSession session;
    private final int concurrency;
    private final @Nullable JsonCodec json;

    private final PreparedStatements statements;

    /** Narrowed texts that Cassandra refuses, since they restrict rows and select only what the partition has. */
    private final Set<String> onlyStatic = ConcurrentHashMap.newKeySet();

    private CassandraEngine(CqlSession session, int concurrency, @Nullable JsonCodec json) {
        this.session = session;
        this.statements = new PreparedStatements(session);
        this.concurrency = concurrency;
        this.json = json;
    }

    /** An engine with the usual settings. */
    public static CassandraEngine of(CqlSession session) {
        return new CassandraEngine(Objects.requireNonNull(session, "session"), DEFAULT_CONCURRENCY, null);
    }

    /** An engine whose batches have at most this many writes under way. With one, each waits for the last. */
    public CassandraEngine withConcurrency(int writes) {
        if (writes < 1) {
            throw new IllegalArgumentException("A batch needs at least one write under way, but got " + writes);
        }
        return new CassandraEngine(session, writes, json);
    }

    /** An engine with a codec for {@code @Json} values other than strings. */
    public CassandraEngine withJsonCodec(JsonCodec codec) {
        return new CassandraEngine(session, concurrency, Objects.requireNonNull(codec, "codec"));
    }

    @Override
    public Dialect dialect() {
        return Dialect.CQL;
    }

    @Override
    public @Nullable JsonCodec jsonCodec() {
        return json;
    }

    @Override
    public Rows query(Request request) {
        try {
            if (!request.isNarrowed() || !onlyStatic.contains(request.text())) {
                return new PagedRows(execute(request), request);
            }
        } catch (DatabaseException e) {
            if (!request.isNarrowed()
                    || !(e.getCause() instanceof InvalidQueryException refusal)
                    || !String.valueOf(refusal.getMessage()).contains("selecting only static columns")) {
                throw e;
            }
            if (onlyStatic.size() < PreparedStatements.MOST) {
                onlyStatic.add(request.text());
            }
        }
        throw new NeedsAllColumnsException();
    }

    @Override
    public long update(Request request) {
        ResultSet result = execute(request);
        // Only a conditional write says anything, and the driver calls every other one applied.
        return result.getColumnDefinitions().size() == 0 ? UNKNOWN_COUNT : result.wasApplied() ? 1 : 0;
    }

    @Override
    public long batch(Stream<Request> requests) {
        Writes writes = new Writes(session, concurrency);
        try {
            requests.forEachOrdered(request -> {
                try {
                    writes.send(request, bound(request));
                } catch (RuntimeException e) {
                    throw e instanceof DatabaseException earlier ? earlier : DriverFailures.of(e, request);
                }
            });
        } finally {
            writes.awaitAll();
        }
        return writes.total();
    }

    private ResultSet execute(Request request) {
        try {
            return session.execute(bound(request));
        } catch (RuntimeException e) {
            throw DriverFailures.of(e, request);
        }
    }

    private BoundStatement bound(Request request) {
        PreparedStatement statement = statements.prepared(request.text());
        ColumnDefinitions variables = statement.getVariableDefinitions();
        List<@Nullable Object> arguments = request.arguments();
        if (variables.size() != arguments.size()) {
            throw new IllegalArgumentException(
                    "the statement has " + variables.size() + " placeholders for " + arguments.size() + " values");
        }
        @Nullable Object[] values = new Object[arguments.size()];
        for (int i = 0; i < values.length; i++) {
            ColumnDefinition variable = variables.get(i);
            try {
                values[i] = CqlValues.toDriver(arguments.get(i), variable.getType());
            } catch (IllegalArgumentException | ArithmeticException e) {
                throw new IllegalArgumentException(
                        "cannot bind " + variable.getName().asInternal() + ", which is "
                                + variable.getType().asCql(true, true) + ": " + e.getMessage(),
                        e);
            }
        }
        BoundStatement bound = statement.bind(values);
        return request.timeout().map(bound::setTimeout).orElse(bound);
    }
}
