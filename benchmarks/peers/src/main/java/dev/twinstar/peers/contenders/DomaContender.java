package dev.twinstar.peers.contenders;

import dev.twinstar.tests.support.Db;
import java.util.List;
import javax.sql.DataSource;
import org.seasar.doma.jdbc.Config;
import org.seasar.doma.jdbc.JdbcLogger;
import org.seasar.doma.jdbc.dialect.Dialect;
import org.seasar.doma.jdbc.dialect.H2Dialect;
import org.seasar.doma.jdbc.dialect.MysqlDialect;
import org.seasar.doma.jdbc.dialect.PostgresDialect;
import org.seasar.doma.jdbc.tx.LocalTransactionDataSource;
import org.seasar.doma.jdbc.tx.LocalTransactionManager;
import org.seasar.doma.jdbc.tx.TransactionManager;
import org.seasar.doma.slf4j.Slf4jJdbcLogger;

/** A generated DAO. Reads go straight to the pool, since Doma's own data source would add a commit to each. */
final class DomaContender implements Contender<DomaItem> {
    private final DomaItems reader;
    private final DomaItems writer;
    private final TransactionManager transactions;

    private record Settings(DataSource source, Dialect dialect, JdbcLogger logger) implements Config {
        @Override
        public DataSource getDataSource() {
            return source;
        }

        @Override
        public Dialect getDialect() {
            return dialect;
        }

        @Override
        public JdbcLogger getJdbcLogger() {
            return logger;
        }
    }

    DomaContender(DataSource pool, Db db) {
        Dialect dialect =
                db == Db.H2 ? new H2Dialect() : db == Db.POSTGRESQL ? new PostgresDialect() : new MysqlDialect();
        // The default logger would print every statement.
        JdbcLogger logger = new Slf4jJdbcLogger();
        LocalTransactionDataSource transactional = new LocalTransactionDataSource(pool);
        reader = new DomaItemsImpl(new Settings(pool, dialect, logger));
        writer = new DomaItemsImpl(new Settings(transactional, dialect, logger));
        transactions = new LocalTransactionManager(transactional.getLocalTransaction(logger));
    }

    @Override
    public Class<DomaItem> rowType() {
        return DomaItem.class;
    }

    @Override
    public List<DomaItem> all() {
        return reader.all();
    }

    @Override
    public DomaItem find(long id) {
        return reader.find(id);
    }

    @Override
    public List<?> products() {
        return reader.products();
    }

    @Override
    public List<String> names() {
        return all().stream().map(DomaItem::name).toList();
    }

    @Override
    public void addAll(List<DomaItem> rows) {
        transactions.required(() -> writer.addAll(rows));
    }
}
