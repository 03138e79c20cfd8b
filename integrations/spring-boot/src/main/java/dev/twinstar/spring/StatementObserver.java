package dev.twinstar.spring;

import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.runtime.StatementListener;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;

/** Reports each statement as an observation. It opens no scope, since a stream's statement outlives its call. */
record StatementObserver(ObservationRegistry registry) implements StatementListener {
    @Override
    public StatementListener onStart(String method, String sql) {
        Observation observation = Observation.createNotStarted("twinstar.statement", registry)
                .contextualName(method)
                .lowCardinalityKeyValue("method", method)
                .highCardinalityKeyValue("db.query.text", sql)
                .start();
        return event -> stop(observation, event);
    }

    /** Reached only if the observation could not be started, which has been logged. */
    @Override
    public void onStatement(StatementEvent event) {}

    private static void stop(Observation observation, StatementEvent event) {
        try {
            observation.highCardinalityKeyValue("rows", Long.toString(event.rows()));
            Throwable failure = event.failure();
            if (failure != null) {
                observation.error(failure);
            }
        } finally {
            observation.stop();
        }
    }
}
