package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.annotation.Propagation.NESTED;
import static org.springframework.transaction.annotation.Propagation.NOT_SUPPORTED;
import static org.springframework.transaction.annotation.Propagation.REQUIRED;
import static org.springframework.transaction.annotation.Propagation.REQUIRES_NEW;
import static org.springframework.transaction.annotation.Propagation.SUPPORTS;

import dev.twinstar.spring.DatabaseFactory;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.TransactionTimedOutException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Twinstar's calls inside Spring's transactions. */
class SpringTransactionTest extends LedgerFixture {
    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void callsShareTheConnectionOfJdbcClientAndItsRollback() {
        rolledBack(REQUIRED, () -> {
            addByJdbcClient(1);
            ledger.add(2);
            ledger.addAll(List.of(3, 4));
            assertThat(jdbc.sql("SELECT count(*) FROM entry").query(int.class).single())
                    .isEqualTo(4);
            assertThat(ledger.totals()).isEqualTo(new Ledger.Totals(4, 4));
        });

        assertThat(saved()).isEmpty();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void withoutATransactionEachCallIsSaved() {
        ledger.add(1);
        rolledBack(SUPPORTS, () -> {
            assertThat(jdbc.sql("SELECT count(*) FROM entry").query(int.class).single())
                    .isOne();
            ledger.addAll(List.of(2));
            addNoting(3);
        });

        assertThat(events).containsExactly("3 of 1 2 3");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aSuspendedTransactionIsLeftAlone() {
        rolledBack(REQUIRED, () -> {
            addNoting(1);
            in(REQUIRES_NEW, () -> addNoting(2));
            in(NOT_SUPPORTED, () -> addNoting(3));
            addNoting(4);
        });

        assertThat(events).containsExactly("2 of 2", "3 of 2 3");
        assertThat(saved()).isEqualTo("2 3");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void closingAStreamLeavesItsSuspendedTransactionOpen() {
        in(REQUIRED, () -> {
            Stream<Integer> ids = ledger.ids();
            in(REQUIRES_NEW, ids::close);
            ledger.add(1);
        });

        assertThat(saved()).isEqualTo("1");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void handlersFollowTheCommitUnlessTheirSavepointIsRolledBack() {
        in(REQUIRED, () -> {
            rolledBack(NESTED, () -> addNoting(1));
            addNoting(2);
            rolledBack(NESTED, () -> in(NESTED, () -> addNoting(3)));
            in(NESTED, () -> addNoting(4));
            rolledBackByTwinstar(() -> addNoting(5));
            assertThat(events).isEmpty();
        });

        assertThat(events).containsExactly("2 of 2 4", "4 of 2 4");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void whatHandlersWriteIsSavedWithoutASecondConnection() {
        pool.setMaximumPoolSize(1);

        in(
                REQUIRED,
                () -> ledger.addThen(1, () -> {
                    ledger.add(2);
                    addByJdbcClient(3);
                    in(REQUIRED, () -> ledger.addThen(4, () -> ledger.add(5)));
                    rolledBack(REQUIRED, () -> ledger.add(99));
                    ledger.addAll(List.of(6));
                }));

        assertThat(saved()).isEqualTo("1 2 3 4 5 6");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void whatAnEventListenerWritesAfterTheEndIsSaved() {
        in(
                REQUIRED,
                () -> onCompletion(() -> {
                    ledger.addAll(List.of(1));
                    ledger.add(2);
                }));
        rolledBack(REQUIRED, () -> onCompletion(() -> ledger.add(3)));

        assertThat(saved()).isEqualTo("1 2 3");
    }

    @OnDatabases(Db.POSTGRESQL)
    void aCaughtFailureFailsTheCommit() {
        for (Consumer<Integer> duplicate : List.<Consumer<Integer>>of(ledger::add, this::addByJdbcClient)) {
            assertThatThrownBy(() -> in(REQUIRED, () -> {
                        addNoting(1);
                        assertThatThrownBy(() -> duplicate.accept(1)).isInstanceOf(DuplicateKeyException.class);
                    }))
                    .isInstanceOf(DataAccessException.class)
                    .hasMessageContaining("doomed")
                    .hasMessageContaining("duplicate key");
        }

        assertThat(events).isEmpty();
        assertThat(saved()).isEmpty();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aFailureBehindASavepointDoesNoHarm() {
        in(REQUIRED, () -> {
            ledger.add(1);
            assertThatThrownBy(() -> in(NESTED, () -> ledger.add(1))).isInstanceOf(DuplicateKeyException.class);
            assertThatThrownBy(() -> ledger.addAll(List.of(2, 1))).isInstanceOf(DuplicateKeyException.class);
            ledger.add(3);
        });

        assertThat(saved()).isEqualTo("1 3");
    }

    @OnDatabases(Db.H2)
    void onlyAFailureThatEndsTheTransactionFailsTheCommit() {
        // Restoring autocommit would save whatever had not been rolled back.
        pool.setAutoCommit(true);
        in(REQUIRED, () -> {
            ledger.add(1);
            assertThatThrownBy(() -> ledger.add(1)).isInstanceOf(DuplicateKeyException.class);
        });
        for (Runnable loser : List.<Runnable>of(this::loseDeadlock, () -> ledger.retrying(this::loseDeadlock))) {
            assertThatThrownBy(() -> in(REQUIRED, () -> {
                        assertThatThrownBy(loser::run).isInstanceOf(PessimisticLockingFailureException.class);
                        ledger.add(2);
                    }))
                    .isInstanceOf(DataAccessException.class)
                    .hasMessageContaining("doomed")
                    .hasMessageContaining("deadlock");
        }

        assertThat(saved()).isEqualTo("1");
    }

    @OnDatabases(Db.POSTGRESQL)
    void aReadOnlyTransactionRefusesWritesButItsHandlersMayWrite() {
        TransactionTemplate readOnly = new TransactionTemplate(manager);
        readOnly.setReadOnly(true);

        assertThatThrownBy(() -> readOnly.executeWithoutResult(status -> ledger.add(1)))
                .hasMessageContaining("read-only");
        readOnly.executeWithoutResult(status -> ledger.countThen(() -> ledger.addAll(List.of(2))));

        assertThat(saved()).isEqualTo("2");
    }

    @OnDatabases(Db.POSTGRESQL)
    void theTransactionsTimeoutStopsAStatement() {
        TransactionTemplate brief = new TransactionTemplate(manager);
        brief.setTimeout(1);

        assertThatThrownBy(() -> brief.execute(status -> ledger.sleep())).isInstanceOf(QueryTimeoutException.class);
    }

    @OnDatabases(Db.H2)
    void noStatementIsSentPastTheDeadline() {
        TransactionTemplate late = new TransactionTemplate(manager);
        late.setTimeout(0);

        assertThatThrownBy(() -> late.execute(status -> ledger.count()))
                .isInstanceOf(TransactionTimedOutException.class);
    }

    @OnDatabases(Db.H2)
    void aSecondDataSourceHasTransactionsOfItsOwn() throws IOException, SQLException {
        try (TestDb other = db.another()) {
            other.run(Ledger.TABLE);
            DataSource second = new DriverManagerDataSource(other.url() + ";AUTOCOMMIT=OFF");
            Ledger archive = new LedgerImpl(
                    context.getBean(DatabaseFactory.class).builder(second).build());

            rolledBack(REQUIRED, () -> {
                addNoting(1);
                assertThat(JdbcClient.create(second)
                                .sql("SELECT id FROM entry")
                                .query()
                                .listOfRows())
                        .isEmpty();
                archive.add(1);
                new TransactionTemplate(asBean(new JdbcTransactionManager(second))).executeWithoutResult(status -> {
                    addNoting(2);
                    archive.addThen(2, () -> {
                        archive.add(3);
                        ledger.add(3);
                    });
                });
            });

            assertThat(other.rows("SELECT id FROM entry ORDER BY id")).containsExactly("1", "2", "3");
            assertThat(saved()).isEmpty();
            assertThat(events).isEmpty();
        }
    }

    @OnDatabases(Db.POSTGRESQL)
    void aJpaTransactionIsJoinedToo() {
        useJpa();

        rolledBack(REQUIRED, () -> addNoting(1));
        in(REQUIRED, () -> ledger.addThen(2, () -> addNoting(3)));
        assertThatThrownBy(() -> in(REQUIRED, () -> {
                    ledger.add(4);
                    assertThatThrownBy(() -> ledger.add(4)).isInstanceOf(DuplicateKeyException.class);
                }))
                .isInstanceOf(DataAccessException.class)
                .hasMessageContaining("doomed");
        assertThatThrownBy(() -> ledger.retrying(() -> in(REQUIRED, () -> ledger.add(5))))
                .isInstanceOf(IllegalTransactionStateException.class);

        assertThat(events).containsExactly("3 of 2 3");
        assertThat(saved()).isEqualTo("2 3");
    }

    @OnDatabases(Db.POSTGRESQL)
    void aFailureCaughtByALaterCallbackFailsTheCommit() {
        assertThatThrownBy(() -> in(REQUIRED, () -> {
                    addNoting(1);
                    TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                        @Override
                        public void beforeCommit(boolean readOnly) {
                            assertThatThrownBy(() -> ledger.add(1)).isInstanceOf(DuplicateKeyException.class);
                        }
                    });
                }))
                .isInstanceOf(DataAccessException.class)
                .hasMessageContaining("doomed");

        assertThat(saved()).isEmpty();
        assertThat(events).isEmpty();
    }

    @OnDatabases(Db.POSTGRESQL)
    void aHandlerDoesNotFollowALostTransactionInWhichTwinstarSentNothing() {
        assertThatThrownBy(() -> in(REQUIRED, () -> {
                    ledger.runThen(() -> addByJdbcClient(1), () -> events.add("saved"));
                    assertThatThrownBy(() -> addByJdbcClient(1)).isInstanceOf(DuplicateKeyException.class);
                }))
                .isInstanceOf(DataAccessException.class)
                .hasMessageContaining("doomed");

        assertThat(events).isEmpty();
    }
}
