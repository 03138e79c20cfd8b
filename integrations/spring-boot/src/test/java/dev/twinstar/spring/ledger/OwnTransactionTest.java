package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.annotation.Propagation.NESTED;
import static org.springframework.transaction.annotation.Propagation.NOT_SUPPORTED;
import static org.springframework.transaction.annotation.Propagation.REQUIRED;
import static org.springframework.transaction.annotation.Propagation.REQUIRES_NEW;

import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.transaction.UnexpectedRollbackException;

/** Spring's code inside Twinstar's transactions. */
class OwnTransactionTest extends LedgerFixture {
    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void jdbcClientAndTransactionalJoinIn() {
        Runnable work = () -> {
            addByJdbcClient(1);
            in(REQUIRED, () -> {
                addNoting(2);
                onCompletion(() -> events.add("ended with " + saved()));
            });
            assertThat(ledger.count()).isEqualTo(2);
            assertThat(saved()).isEmpty();
        };

        rolledBackByTwinstar(work);
        database.useTransaction(work::run);

        assertThat(events).containsExactly("ended with ", "ended with 1 2", "2 of 1 2");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void springCanSuspendIt() {
        Runnable work = () -> {
            ledger.add(1);
            in(REQUIRES_NEW, () -> ledger.addAll(List.of(2)));
            in(NOT_SUPPORTED, () -> ledger.retrying(() -> ledger.add(3)));
            ledger.add(4);
        };

        rolledBackByTwinstar(work);
        assertThat(saved()).isEqualTo("2 3");

        db.run("DELETE FROM entry");
        in(REQUIRED, () -> rolledBackByTwinstar(work));
        assertThat(saved()).isEqualTo("2 3");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void springsSavepointsUndoFailuresAndHandlers() {
        Runnable work = () -> {
            addNoting(1);
            assertThatThrownBy(() -> in(NESTED, () -> {
                        addNoting(2);
                        ledger.add(1);
                    }))
                    .isInstanceOf(DuplicateKeyException.class);
            rolledBackByTwinstar(() -> in(NESTED, () -> addNoting(3)));
            addNoting(4);
        };

        ledger.retrying(work);
        db.run("DELETE FROM entry");
        in(REQUIRED, () -> ledger.retrying(work));

        assertThat(events).containsExactly("1 of 1 4", "4 of 1 4", "1 of 1 4", "4 of 1 4");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aCaughtFailureOfAJoinedMethodFailsTheCommit() {
        assertThatThrownBy(() -> ledger.retrying(() -> rolledBack(REQUIRED, () -> addNoting(1))))
                .isInstanceOf(UnexpectedRollbackException.class);

        assertThat(saved()).isEmpty();
        assertThat(events).isEmpty();
    }

    @OnDatabases(Db.POSTGRESQL)
    void aCaughtFailureOfJdbcClientFailsTheCommit() {
        assertThatThrownBy(() -> ledger.retrying(() -> {
                    addNoting(1);
                    assertThatThrownBy(() -> addByJdbcClient(1)).isInstanceOf(DuplicateKeyException.class);
                }))
                .isInstanceOf(DataAccessException.class)
                .hasMessageContaining("doomed");

        assertThat(events).isEmpty();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aTranslatedConflictIsRetried() {
        AtomicInteger tries = new AtomicInteger();

        ledger.retrying(() -> {
            addNoting(tries.incrementAndGet());
            if (tries.get() < 3) {
                loseDeadlock();
            }
        });

        assertThat(events).containsExactly("3 of 3");
    }

    @OnDatabases(Db.POSTGRESQL)
    void aConflictThatJdbcClientMetIsRetried() {
        AtomicInteger tries = new AtomicInteger();

        ledger.retrying(() -> {
            addNoting(tries.incrementAndGet());
            if (tries.get() < 3) {
                jdbc.sql("DO 'BEGIN RAISE serialization_failure; END'").update();
            }
        });

        assertThat(events).containsExactly("3 of 3");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void whatCallbacksAndHandlersWriteIsSaved() {
        ledger.retrying(() -> {
            ledger.addThen(1, () -> ledger.add(2));
            onCompletion(() -> ledger.add(3));
        });

        assertThat(saved()).isEqualTo("1 2 3");
    }

    @OnDatabases(Db.H2)
    void aCheckedExceptionComesOutAsItIs() {
        IOException thrown = new IOException();

        assertThatThrownBy(() -> database.useTransaction(() -> {
                    addByJdbcClient(1);
                    throw thrown;
                }))
                .isSameAs(thrown);
        assertThat(saved()).isEmpty();
    }
}
