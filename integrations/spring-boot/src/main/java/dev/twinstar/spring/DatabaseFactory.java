package dev.twinstar.spring;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.StatementListener;
import dev.twinstar.runtime.StepListener;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;

/** The bean that makes databases as the starter does, for a second data source or for other settings. */
public final class DatabaseFactory {
    private final TwinstarProperties properties;
    private final List<StatementListener> listeners;
    private final List<StepListener> stepListeners;
    private final JsonCodec codec;

    DatabaseFactory(
            TwinstarProperties properties,
            List<StatementListener> listeners,
            List<StepListener> stepListeners,
            JsonCodec codec) {
        this.properties = properties;
        this.listeners = List.copyOf(listeners);
        this.stepListeners = List.copyOf(stepListeners);
        this.codec = codec;
    }

    /**
     * A builder whose database joins Spring's transactions on the data source and throws Spring's exceptions. It has the
     * application's listeners, observations, JSON codec and {@code twinstar.*} properties.
     */
    public Database.Builder builder(DataSource dataSource) {
        Database.Builder builder = Database.builder(new SpringConnections(dataSource))
                .exceptionTranslator(SpringExceptions::translate)
                .jsonCodec(codec)
                .bulkInserts(properties.bulkInserts());
        listeners.forEach(builder::listener);
        stepListeners.forEach(builder::stepListener);
        Duration timeout = properties.timeout();
        if (timeout != null) {
            builder.timeout(timeout);
        }
        return builder;
    }
}
