package dev.twinstar.spring;

import dev.twinstar.runtime.ConstraintViolationException;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.StaleRowException;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.runtime.TransactionConflictException;
import java.sql.SQLException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.dao.UncategorizedDataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.jdbc.support.SQLExceptionTranslator;

/** Gives Spring's exception for one of Twinstar's, with the same message and that as its cause. */
final class SpringExceptions {
    private static final SQLExceptionTranslator CLASSIFIER = new SQLExceptionSubclassTranslator();

    private SpringExceptions() {}

    static DataAccessException translate(DatabaseException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof dev.twinstar.runtime.DuplicateKeyException) {
            return new DuplicateKeyException(message, failure);
        } else if (failure instanceof ConstraintViolationException) {
            return new DataIntegrityViolationException(message, failure);
        } else if (failure instanceof dev.twinstar.runtime.QueryTimeoutException) {
            return new QueryTimeoutException(message, failure);
        } else if (failure instanceof TransactionConflictException) {
            return new PessimisticLockingFailureException(message, failure);
        } else if (failure instanceof StaleRowException) {
            return new OptimisticLockingFailureException(message, failure);
        } else if (failure instanceof NoRowException) {
            return new EmptyResultDataAccessException(message, 1, failure);
        } else if (failure instanceof TooManyRowsException) {
            return new IncorrectResultSizeDataAccessException(message, 1, failure);
        } else if (failure.getCause() instanceof FallbackJsonCodec.Missing missing) {
            return new Uncategorized(missing.getMessage() + ". " + message, failure);
        } else if (failure.getCause() instanceof SpringConnections.Unavailable) {
            DataAccessException unavailable = new CannotGetJdbcConnectionException(message);
            unavailable.initCause(failure);
            return unavailable;
        }
        return failure.getCause() instanceof SQLException driver
                ? asSpringSees(driver, message, failure)
                : new Uncategorized(message, failure);
    }

    /** Spring knows more kinds of failure, but what it makes has another message and cause. */
    private static DataAccessException asSpringSees(SQLException driver, String message, DatabaseException failure) {
        DataAccessException kind = CLASSIFIER.translate(failure.method(), failure.sql(), driver);
        if (kind instanceof BadSqlGrammarException) {
            return new BadSql(failure, driver);
        } else if (kind instanceof DataIntegrityViolationException) {
            return new DataIntegrityViolationException(message, failure);
        } else if (kind instanceof DataAccessResourceFailureException) {
            return new DataAccessResourceFailureException(message, failure);
        } else if (kind instanceof TransientDataAccessResourceException) {
            return new TransientDataAccessResourceException(message, failure);
        } else if (kind instanceof PermissionDeniedDataAccessException) {
            return new PermissionDeniedDataAccessException(message, failure);
        } else if (kind instanceof PessimisticLockingFailureException) {
            return new PessimisticLockingFailureException(message, failure);
        }
        return new Uncategorized(message, failure);
    }

    private static final class Uncategorized extends UncategorizedDataAccessException {
        private static final long serialVersionUID = 1;

        Uncategorized(String message, DatabaseException failure) {
            super(message, failure);
        }
    }

    /** Spring's class has no constructor that takes a message, or a cause other than the driver's. */
    private static final class BadSql extends BadSqlGrammarException {
        private static final long serialVersionUID = 1;

        private final DatabaseException failure;
        private final SQLException driver;

        BadSql(DatabaseException failure, SQLException driver) {
            super(failure.method(), failure.sql(), driver);
            this.failure = failure;
            this.driver = driver;
        }

        @Override
        public String getMessage() {
            return String.valueOf(failure.getMessage());
        }

        @Override
        public synchronized Throwable getCause() {
            return failure;
        }

        @Override
        public SQLException getSQLException() {
            return driver;
        }
    }
}
