package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.StatementListener;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Collects the settings of a database. */
public final class DatabaseBuilder implements Database.Builder {
    private final ConnectionSource source;
    private final List<StatementListener> listeners = new ArrayList<>();
    private @Nullable JsonCodec json;

    private DatabaseBuilder(ConnectionSource source) {
        this.source = source;
    }

    public static DatabaseBuilder of(DataSource dataSource) {
        return new DatabaseBuilder(new ConnectionSource.Pooled(Objects.requireNonNull(dataSource, "dataSource")));
    }

    public static DatabaseBuilder of(Connection connection) {
        return new DatabaseBuilder(new ConnectionSource.Single(Objects.requireNonNull(connection, "connection")));
    }

    @Override
    public Database.Builder listener(StatementListener listener) {
        listeners.add(Objects.requireNonNull(listener, "listener"));
        return this;
    }

    @Override
    public Database.Builder jsonCodec(JsonCodec codec) {
        json = Objects.requireNonNull(codec, "codec");
        return this;
    }

    @Override
    public Database build() {
        return new JdbcDatabase(source, new Listeners(List.copyOf(listeners)), json);
    }
}
