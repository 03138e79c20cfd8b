package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import io.micrometer.common.KeyValue;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class ObservationsTest extends LedgerFixture {
    private final List<Observation.Context> started = new CopyOnWriteArrayList<>();
    private final List<Observation.Context> stopped = new CopyOnWriteArrayList<>();

    @BeforeEach
    void observe() {
        observations.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context observed) {
                return observed.getName().equals("twinstar.statement");
            }

            @Override
            public void onStart(Observation.Context observed) {
                started.add(observed);
            }

            @Override
            public void onStop(Observation.Context observed) {
                stopped.add(observed);
            }
        });
    }

    @AfterEach
    void eachThatStartedHasStoppedOnce() {
        assertThat(stopped).containsExactlyInAnyOrderElementsOf(started);
    }

    @OnDatabases(Db.H2)
    void aStatementHasItsMethodItsTextAndItsParent() {
        Observation.createNotStarted("request", observations).observe(() -> ledger.add(42));

        assertThat(stopped).singleElement().satisfies(observed -> {
            assertThat(observed.getLowCardinalityKeyValues()).containsExactly(KeyValue.of("method", "Ledger.add"));
            assertThat(observed.getHighCardinalityKeyValues())
                    .containsExactly(
                            KeyValue.of("db.query.text", "INSERT INTO entry VALUES (?)"), KeyValue.of("rows", "1"));
            assertThat(observed.getParentObservation().getContextView().getName())
                    .isEqualTo("request");
            assertThat(observed.getError()).isNull();
        });
    }

    @OnDatabases(Db.H2)
    void aStreamIsObservedUntilItEnds() {
        db.run("INSERT INTO entry VALUES (1), (2)");

        try (Stream<Integer> ids = ledger.ids()) {
            assertThat(ids.iterator().next()).isOne();
            assertThat(started).hasSize(1);
            assertThat(stopped).isEmpty();
        }
    }

    @OnDatabases(Db.H2)
    void failuresAreRecordedEvenErrorsAndThoseBeforeTheStart() {
        assertThatThrownBy(() -> ledger.addAll(List.of(1, 1))).isSameAs(lastError());
        ledger.add(1);
        assertThatThrownBy(ledger::unreadable).isInstanceOf(LinkageError.class).isSameAs(lastError());
        assertThatThrownBy(() -> ledger.unreadables().forEach(row -> events.add(row.toString())))
                .isSameAs(lastError());
        pool.close();
        assertThatThrownBy(ledger::count).isSameAs(lastError());
    }

    @OnDatabases(Db.POSTGRESQL)
    void bulkInsertsAndTripsAreObserved() {
        ledger.addAll(IntStream.range(0, 500).boxed().toList());
        ledger.totalsInOneTrip();
        assertThat(stopped)
                .extracting(Observation.Context::getContextualName)
                .containsExactlyInAnyOrder("Ledger.addAll", "Ledger.addAll", "Ledger.count", "Ledger.highest");

        db.run("DROP TABLE entry");
        assertThatThrownBy(ledger::totalsInOneTrip).isSameAs(lastError());
        assertThat(stopped)
                .filteredOn(observed -> observed.getError() != null)
                .extracting(Observation.Context::getContextualName)
                .containsExactlyInAnyOrder("Ledger.totalsInOneTrip", "Ledger.count", "Ledger.highest");
    }

    private Throwable lastError() {
        return stopped.get(stopped.size() - 1).getError();
    }
}
