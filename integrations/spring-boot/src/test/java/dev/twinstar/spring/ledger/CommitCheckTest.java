package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.annotation.Propagation.REQUIRED;

import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import java.sql.Connection;
import java.sql.SQLException;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What it costs on PostgreSQL to learn, before a commit, whether the transaction has failed. */
class CommitCheckTest extends LedgerFixture {
    @OnDatabases(Db.POSTGRESQL)
    void nothingIsSentSinceTheDriverKnows() {
        assertThat(lastStatementBeforeCommit()).startsWith("INSERT INTO entry");
        assertThat(saved()).isEqualTo("1");
    }

    @OnDatabases(Db.POSTGRESQL)
    void theServerIsAskedThroughAWrapperThatHidesTheDriver() {
        pool.setDataSource(new DriverManagerDataSource(db.url()) {
            @Override
            public Connection getConnection() throws SQLException {
                MethodInterceptor hiding = call -> {
                    if (call.getMethod().getName().equals("unwrap")) {
                        throw new SQLException("not a wrapper");
                    }
                    return call.proceed();
                };
                ProxyFactory wrapper = new ProxyFactory(Connection.class, hiding);
                wrapper.setTarget(super.getConnection());
                return (Connection) wrapper.getProxy();
            }
        });

        assertThat(lastStatementBeforeCommit()).isEqualTo("SELECT 1");
        assertThatThrownBy(() -> in(REQUIRED, () -> {
                    ledger.add(2);
                    assertThatThrownBy(() -> addByJdbcClient(2)).isInstanceOf(DuplicateKeyException.class);
                }))
                .hasMessageContaining("doomed");
    }

    private String lastStatementBeforeCommit() {
        in(REQUIRED, () -> {
            int process = jdbc.sql("SELECT pg_backend_pid()").query(int.class).single();
            ledger.add(1);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void beforeCompletion() {
                    events.addAll(db.rows("SELECT query FROM pg_stat_activity WHERE pid = " + process));
                }
            });
        });
        return events.get(0);
    }
}
