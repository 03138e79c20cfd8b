package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.Item;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.namedparam.SqlParameterSourceUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** One long-lived {@code JdbcClient} that maps by class, and the template under it for batches. No container is started. */
final class SpringContender implements Contender<Item> {
    private final DataSource pool;
    private final NamedParameterJdbcTemplate template;
    private final JdbcClient client;

    SpringContender(DataSource pool) {
        this.pool = pool;
        template = new NamedParameterJdbcTemplate(pool);
        DefaultConversionService conversions = new DefaultConversionService();
        conversions.addConverter(Long.class, ProductId.class, ProductId::new);
        conversions.addConverter(Long.class, Money.class, Money::new);
        client = JdbcClient.create(template, conversions);
    }

    @Override
    public Class<Item> rowType() {
        return Item.class;
    }

    @Override
    @SuppressWarnings("NullAway") // Spring gives null only for a row of one column
    public List<Item> all() {
        return client.sql(ItemSql.ALL).query(Item.class).list();
    }

    @Override
    public Item find(long id) {
        return client.sql(ItemSql.BY_ID).param(id).query(Item.class).single();
    }

    @Override
    public List<?> products() {
        return client.sql("SELECT id, name, grade, price_cents AS price, note, stock FROM product")
                .query(Product.class)
                .list();
    }

    @Override
    public List<String> names() {
        return all().stream().map(Item::name).toList();
    }

    @Override
    public void addAll(List<Item> rows) {
        // Made here, so that the time to the first row does not include it.
        new TransactionTemplate(new JdbcTransactionManager(pool))
                .executeWithoutResult(status ->
                        template.batchUpdate(ItemSql.INSERT_BY_NAME, SqlParameterSourceUtils.createBatch(rows)));
    }
}
