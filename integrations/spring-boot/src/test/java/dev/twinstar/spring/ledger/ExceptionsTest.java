package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.runtime.ConstraintViolationException;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.StaleRowException;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.runtime.TransactionConflictException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.UncategorizedDataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;

class ExceptionsTest extends LedgerFixture {
    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aDriversFailureIsTranslatedOnce() {
        ledger.add(1);

        assertTranslated(
                () -> ledger.add(1), DuplicateKeyException.class, dev.twinstar.runtime.DuplicateKeyException.class);
        assertTranslated(
                () -> ledger.addAll(List.of(2, 1)),
                DuplicateKeyException.class,
                dev.twinstar.runtime.DuplicateKeyException.class);
        assertTranslated(
                () -> ledger.add(null), DataIntegrityViolationException.class, ConstraintViolationException.class);
        assertTranslated(() -> ledger.idsOf("missing"), BadSqlGrammarException.class, DatabaseException.class);
        assertTranslated(
                () -> ledger.retrying(this::loseDeadlock),
                PessimisticLockingFailureException.class,
                TransactionConflictException.class);
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void soIsWhatTwinstarFindsItself() {
        assertTranslated(ledger::only, EmptyResultDataAccessException.class, NoRowException.class);
        Ledger.Key gone = new Ledger.Key(1);
        assertTranslated(() -> ledger.remove(gone), OptimisticLockingFailureException.class, StaleRowException.class);
        assertTranslated(
                () -> ledger.removeAll(List.of(gone)),
                OptimisticLockingFailureException.class,
                StaleRowException.class);
        ledger.addAll(List.of(1, 2));
        assertTranslated(ledger::only, IncorrectResultSizeDataAccessException.class, TooManyRowsException.class);
        assertTranslated(
                () -> ledger.matching("\ud800"), UncategorizedDataAccessException.class, DatabaseException.class);

        Stream<Integer> outlived = database.inTransaction(ledger::ids);
        assertTranslated(outlived::toList, UncategorizedDataAccessException.class, DatabaseException.class);
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void soAreThoseOfPlansStreamsAndVerify() {
        db.run("DROP TABLE entry");

        assertTranslated(ledger::totals, BadSqlGrammarException.class, DatabaseException.class);
        assertTranslated(ledger::totalsInOneTrip, BadSqlGrammarException.class, DatabaseException.class);
        assertTranslated(ledger::ids, BadSqlGrammarException.class, DatabaseException.class);
        assertTranslated(
                () -> LedgerImpl.verify(database), UncategorizedDataAccessException.class, DatabaseException.class);
    }

    @OnDatabases(Db.H2)
    void soIsTheLackOfAConnection() {
        pool.close();

        assertTranslated(ledger::count, CannotGetJdbcConnectionException.class, DatabaseException.class);
    }

    @OnDatabases(Db.H2)
    void aTranslatorSeesEachThrownFailureOnceAndCannotHideIt() {
        List<DatabaseException> seen = new ArrayList<>();
        Database failing = Database.builder(pool)
                .exceptionTranslator(failure -> {
                    seen.add(failure);
                    throw new Abandoned();
                })
                .build();
        Ledger own = new LedgerImpl(failing);
        own.ids().close();

        assertThatThrownBy(() -> own.retrying(() -> failing.withConnection(connection -> own.only())))
                .isInstanceOf(NoRowException.class)
                .satisfies(thrown -> assertThat(thrown.getSuppressed()).hasExactlyElementsOfTypes(Abandoned.class));
        assertThat(seen).hasSize(1);
    }

    private static void assertTranslated(ThrowingCallable call, Class<?> spring, Class<?> twinstar) {
        assertThatThrownBy(call)
                .isInstanceOf(spring)
                .satisfies(thrown -> assertThat(thrown.getCause())
                        .isExactlyInstanceOf(twinstar)
                        .hasMessage(thrown.getMessage()));
    }
}
