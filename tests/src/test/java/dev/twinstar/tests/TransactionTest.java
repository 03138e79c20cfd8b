package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twinstar.Isolation;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.runtime.ConnectionProvider;
import dev.twinstar.runtime.ConstraintViolationException;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.DuplicateKeyException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.runtime.TransactionConflictException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;

class TransactionTest {
    @Queries
    interface Bank {
        @Update("UPDATE account SET balance = balance + :amount WHERE id = :id")
        void add(long id, long amount);

        @Transaction(retries = 3)
        default void transfer(long from, long to, long amount) {
            add(from, -amount);
            add(to, amount);
        }

        @Update("INSERT INTO account VALUES (:id, 0)")
        void open(long id);

        @Query("SELECT balance FROM account WHERE id = :id")
        long balance(long id);

        @Transaction
        default long checked(long id, Exception failure) throws IOException, TimeoutException {
            open(id);
            if (failure instanceof IOException io) {
                throw io;
            } else if (failure instanceof TimeoutException timeout) {
                throw timeout;
            }
            return id;
        }

        @Transaction(retries = 2)
        default void retrying(Runnable body) {
            body.run();
        }

        @Transaction(readOnly = true)
        default <T> T reading(Supplier<T> body) {
            return body.get();
        }

        @Transaction(isolation = Isolation.SERIALIZABLE, retries = 2)
        default <T> T serializable(Supplier<T> body) {
            return body.get();
        }

        @Transaction
        @Query("UPDATE account SET balance = 0 RETURNING id")
        long emptyTheOnlyOne();

        @Update("INSERT OR ROLLBACK INTO account VALUES (:id, 0)")
        void openOrRollBack(long id);
    }

    private Database database;
    private Bank bank;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE account (id BIGINT PRIMARY KEY, balance BIGINT CHECK (balance <= 100))",
                "INSERT INTO account VALUES (1, 50), (2, 60)");
        database = db.database();
        bank = new TransactionTest_BankImpl(database);
    }

    private static List<String> ids(TestDb db) {
        return db.rows("SELECT id FROM account WHERE id > 2 ORDER BY id");
    }

    @OnDatabases
    void itCommitsOnReturnAndRollsBackOnAnyThrowable(TestDb db) throws Exception {
        long balance = database.inTransaction(() -> {
            bank.open(3);
            bank.transfer(1, 3, 20);
            return bank.balance(3);
        });

        assertThat(balance).isEqualTo(20);
        assertThatThrownBy(() -> bank.transfer(3, 2, 50)).isInstanceOf(ConstraintViolationException.class);
        for (Throwable failure : List.of(new IOException(), new SQLException(), new AssertionError())) {
            assertThatThrownBy(() -> database.useTransaction(() -> {
                        bank.open(4);
                        throw failure;
                    }))
                    .isSameAs(failure);
        }
        assertThatThrownBy(() -> bank.checked(5, new TimeoutException())).isInstanceOf(TimeoutException.class);
        assertThat(bank.checked(6, null)).isEqualTo(6);
        assertThat(db.rows("SELECT id, balance FROM account ORDER BY id"))
                .containsExactly("1|30", "2|60", "3|20", "6|0");
    }

    @OnDatabases
    void otherThreadsAreOutsideIt() {
        database.useTransaction(() -> {
            bank.add(1, 1);
            assertThat(CompletableFuture.supplyAsync(() -> bank.balance(1)).join())
                    .isEqualTo(50);
        });
    }

    @OnDatabases
    void anInnerFailureUndoesItsOwnWorkOrDoomsTheWhole(TestDb db) {
        Throwable outcome = catchThrowable(() -> database.useTransaction(() -> {
            bank.open(3);
            assertThatThrownBy(() -> database.useTransaction(() -> {
                        bank.open(4);
                        bank.open(1);
                    }))
                    .isInstanceOf(DuplicateKeyException.class);
            database.useTransaction(() -> bank.open(5));
        }));

        if (db.kind() == Db.DUCKDB) {
            assertThat(outcome).hasMessageContaining("doomed").hasCauseInstanceOf(DuplicateKeyException.class);
            assertThat(ids(db)).isEmpty();
        } else {
            assertThat(outcome).isNull();
            assertThat(ids(db)).containsExactly("3", "5");
        }
    }

    @OnDatabases
    void aCaughtFailureIsNeverReportedAsSavedWhereItEndsTheTransaction(TestDb db) {
        List<Runnable> failures = List.of(
                () -> bank.open(1),
                () -> database.withConnection(connection -> {
                    try (Statement statement = connection.createStatement()) {
                        return catchThrowable(() -> statement.execute("INSERT INTO account VALUES (1, 0)"));
                    }
                }));
        for (Runnable failure : failures) {
            db.run("DELETE FROM account WHERE id > 2");
            Throwable outcome = catchThrowable(() -> database.useTransaction(() -> {
                bank.open(3);
                Throwable ignored = catchThrowable(failure::run);
            }));

            if (db.kind() == Db.POSTGRESQL || db.kind() == Db.DUCKDB) {
                assertThat(outcome).isInstanceOf(DatabaseException.class).hasMessageContaining("doomed");
                assertThat(ids(db)).isEmpty();
            } else {
                assertThat(outcome).isNull();
                assertThat(ids(db)).containsExactly("3");
            }
        }
    }

    @OnDatabases
    void aMissingRowDoomsNothing(TestDb db) {
        database.useTransaction(() -> {
            assertThatThrownBy(() -> bank.balance(3)).isInstanceOf(NoRowException.class);
            bank.open(3);
        });
        assertThat(ids(db)).containsExactly("3");
    }

    @OnDatabases(Db.SQLITE)
    void sqliteEndingATransactionItselfDoomsIt(TestDb db) {
        assertThatThrownBy(() -> database.useTransaction(() -> {
                    bank.open(3);
                    assertThatThrownBy(() -> bank.openOrRollBack(1)).isInstanceOf(DuplicateKeyException.class);
                    bank.open(4);
                }))
                .hasMessageContaining("doomed")
                .hasNoSuppressedExceptions();
        assertThat(ids(db)).isEmpty();
    }

    /** Each takes one row and then asks for the other's. The loser catches its failure and carries on. */
    @OnDatabases({Db.POSTGRESQL, Db.MYSQL, Db.MARIADB, Db.H2})
    void aDeadlockDoomsItsVictimWhichIsRetried(TestDb db) {
        CountDownLatch bothHoldOne = new CountDownLatch(2);
        List<Throwable> caught = new CopyOnWriteArrayList<>();
        LongConsumer rival = first -> bank.retrying(() -> {
            bank.add(first, 1);
            bothHoldOne.countDown();
            assertThatCode(() -> bothHoldOne.await(1, TimeUnit.MINUTES)).doesNotThrowAnyException();
            Optional.ofNullable(catchThrowable(() -> bank.add(3 - first, 1))).ifPresent(caught::add);
        });

        CompletableFuture<Void> other =
                CompletableFuture.runAsync(() -> rival.accept(1), task -> new Thread(task).start());
        rival.accept(2);
        other.join();

        assertThat(caught).isNotEmpty().hasOnlyElementsOfType(TransactionConflictException.class);
        assertThat(db.rows("SELECT balance FROM account ORDER BY id")).containsExactly("52", "62");
    }

    @OnDatabases({Db.POSTGRESQL, Db.H2, Db.DUCKDB, Db.SQLITE})
    void aSerializationFailureIsRetriedFromTheStart(TestDb db) {
        if (db.kind() == Db.SQLITE) {
            db.run("PRAGMA journal_mode = WAL");
        }
        List<Long> seen = new ArrayList<>();
        Supplier<Boolean> body = () -> {
            seen.add(bank.balance(1));
            if (seen.size() == 1) {
                db.run("UPDATE account SET balance = 70 WHERE id = 1");
            }
            bank.add(1, 1);
            return true;
        };

        if (db.kind() == Db.DUCKDB) {
            bank.retrying(() -> assertThat(body.get()).isTrue());
        } else {
            bank.serializable(body);
        }

        assertThat(seen).containsExactly(50L, 70L);
        assertThat(bank.balance(1)).isEqualTo(71);
    }

    @OnDatabases(Db.H2)
    void onlyTheOutermostRetriesAndOnlyConflicts() {
        AtomicInteger runs = new AtomicInteger();
        Runnable conflict = () -> {
            runs.incrementAndGet();
            throw new IllegalStateException(new TransactionConflictException("lost", "test", "", null));
        };

        assertThatThrownBy(() -> bank.retrying(() -> bank.retrying(conflict)))
                .isInstanceOf(IllegalStateException.class);
        assertThat(runs).hasValue(3);
        assertThatThrownBy(() -> bank.retrying(() -> bank.open(runs.incrementAndGet() / 4)))
                .isInstanceOf(DuplicateKeyException.class);
        assertThat(runs).hasValue(4);
    }

    @OnDatabases
    void readOnlyRefusesWritesAndIsUndoneAfterwards(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            Database single = Database.of(connection);
            Bank own = new TransactionTest_BankImpl(single);

            assertThat(own.reading(() -> own.balance(1))).isEqualTo(50);
            assertThatThrownBy(() -> own.reading(() -> {
                        own.open(3);
                        return true;
                    }))
                    .hasMessageContaining("read-only");
            if (db.kind().isServer()) {
                assertThatThrownBy(() -> own.reading(() -> single.withConnection(plain -> {
                            try (Statement statement = plain.createStatement()) {
                                return statement.execute("INSERT INTO account VALUES (3, 0)");
                            }
                        })))
                        .isInstanceOf(DatabaseException.class);
            }
            own.open(4);
        }
        assertThat(ids(db)).containsExactly("4");
    }

    @OnDatabases
    void isolationIsSetAndPutBackOrRefused(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            int before = connection.getTransactionIsolation();
            Database single = Database.of(connection);
            Bank own = new TransactionTest_BankImpl(single);
            Supplier<Integer> level =
                    () -> own.serializable(() -> single.withConnection(Connection::getTransactionIsolation));

            if (db.kind() == Db.DUCKDB) {
                assertThatThrownBy(level::get).hasMessageContaining("DuckDB has no isolation above REPEATABLE_READ");
            } else {
                assertThat(own.serializable(level)).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
            }
            if (db.kind() != Db.DUCKDB && db.kind() != Db.SQLITE) {
                assertThatThrownBy(() -> single.inTransaction(level::get))
                        .hasMessageContaining("Ask for it on the outermost");
            }
            assertThat(connection.getTransactionIsolation()).isEqualTo(before);
            assertThat(connection.getAutoCommit()).isTrue();
        }
    }

    @OnDatabases({Db.POSTGRESQL, Db.SQLITE, Db.DUCKDB})
    void onAStatementItUndoesAWriteWhoseResultIsRefused(TestDb db) {
        assertThatThrownBy(bank::emptyTheOnlyOne).isInstanceOf(TooManyRowsException.class);
        assertThat(db.rows("SELECT sum(balance) FROM account")).containsExactly("110");
    }

    @OnDatabases
    void aProvidersTransactionIsJoinedAndNeverCommitted(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            AtomicInteger held = new AtomicInteger();
            Bank joined = new TransactionTest_BankImpl(Database.of(new ConnectionProvider() {
                @Override
                public Connection acquire() {
                    held.incrementAndGet();
                    return connection;
                }

                @Override
                public void release(Connection released) {
                    held.decrementAndGet();
                }
            }));

            joined.transfer(1, 2, 5);
            connection.setAutoCommit(false);
            joined.transfer(1, 2, 10);
            assertThat(joined.balance(1)).isEqualTo(35);
            connection.rollback();

            assertThat(held).hasValue(0);
        }
        assertThat(bank.balance(1)).isEqualTo(45);
    }

    /** DuckDB finds this duplicate only at the commit, and PostgreSQL is told to. */
    @OnDatabases({Db.POSTGRESQL, Db.DUCKDB})
    void aRefusedCommitLeavesTheConnectionUsable(TestDb db) throws SQLException {
        if (db.kind() == Db.POSTGRESQL) {
            db.run("ALTER TABLE account DROP CONSTRAINT account_pkey, ADD UNIQUE (id) DEFERRABLE INITIALLY DEFERRED");
        }
        try (Connection connection = db.connect()) {
            Database single = Database.of(connection);
            Bank own = new TransactionTest_BankImpl(single);

            assertThatThrownBy(() -> single.useTransaction(() -> {
                        own.open(3);
                        (db.kind() == Db.DUCKDB ? bank : own).open(3);
                    }))
                    .isInstanceOf(DuplicateKeyException.class)
                    .hasMessageContaining("the commit was refused")
                    .hasNoSuppressedExceptions();
            own.open(4);
            assertThat(connection.getAutoCommit()).isTrue();
        }
        assertThat(ids(db)).endsWith("4");
    }

    @OnDatabases
    void plainJdbcCannotLeaveAutocommitOffUnnoticed(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            assertThatThrownBy(() -> Database.of(connection).withConnection(plain -> {
                        plain.setAutoCommit(false);
                        try (Statement statement = plain.createStatement()) {
                            return statement.execute("INSERT INTO account VALUES (3, 0)");
                        }
                    }))
                    .hasMessageContaining("left autocommit off");
            assertThat(connection.getAutoCommit()).isTrue();
        }
        assertThat(ids(db)).isEmpty();
    }
}
