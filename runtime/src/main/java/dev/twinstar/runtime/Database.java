package dev.twinstar.runtime;

import dev.twinstar.runtime.internal.jdbc.DatabaseBuilder;
import java.sql.Connection;
import javax.sql.DataSource;

/**
 * Where statements run: the argument of a generated class's constructor. It is thread-safe and holds nothing that needs
 * closing. Get one from the factories here; the interface is not for implementing, and may gain methods.
 */
public interface Database {
    /** Takes a connection for each call, and commits the call. Pooling is the data source's job. */
    static Database of(DataSource dataSource) {
        return builder(dataSource).build();
    }

    /** Runs everything on one connection, which is never closed, nor committed if its autocommit is off. */
    static Database of(Connection connection) {
        return builder(connection).build();
    }

    /** Like {@link #of(DataSource)}, with settings. */
    static Builder builder(DataSource dataSource) {
        return DatabaseBuilder.of(dataSource);
    }

    /** Like {@link #of(Connection)}, with settings. */
    static Builder builder(Connection connection) {
        return DatabaseBuilder.of(connection);
    }

    /** The settings of a database. */
    interface Builder {
        /** Adds a listener, which is told of every statement. */
        Builder listener(StatementListener listener);

        /** Sets the codec for {@code @Json} values other than strings. */
        Builder jsonCodec(JsonCodec codec);

        /** Makes the database. Nothing connects until the first call. */
        Database build();
    }
}
