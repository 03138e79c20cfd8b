package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.Item;
import java.util.List;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.BeanMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.sqlobject.SqlObjectPlugin;
import org.jdbi.v3.sqlobject.customizer.BindMethods;
import org.jdbi.v3.sqlobject.statement.SqlBatch;
import org.jdbi.v3.sqlobject.statement.SqlQuery;

/** An on-demand SqlObject of one long-lived {@code Jdbi}, on which each row's mapper is registered once. */
final class JdbiContender implements Contender<Item>, ClassReader {
    private final Jdbi jdbi;
    private final Items items;

    public interface Items {
        @SqlQuery(ItemSql.ALL)
        List<Item> all();

        @SqlQuery(ItemSql.BY_ID)
        Item find(long id);

        @SqlQuery("SELECT id, name, grade, price_cents AS price, note, stock FROM product")
        List<Product> products();

        @SqlQuery(ItemSql.ALL)
        List<ItemBean> beans();

        @SqlQuery(ItemSql.ALL)
        List<ItemValue> values();

        @SqlBatch(ItemSql.INSERT_BY_NAME)
        void addAll(@BindMethods List<Item> items);
    }

    JdbiContender(DataSource pool) {
        jdbi = Jdbi.create(pool)
                .installPlugin(new SqlObjectPlugin())
                .registerRowMapper(Item.class, ConstructorMapper.of(Item.class))
                .registerRowMapper(Product.class, ConstructorMapper.of(Product.class))
                .registerRowMapper(ItemBean.class, BeanMapper.of(ItemBean.class))
                .registerRowMapper(ItemValue.class, ConstructorMapper.of(ItemValue.class))
                .registerColumnMapper(ProductId.class, (row, column, context) -> new ProductId(row.getLong(column)))
                .registerColumnMapper(Money.class, (row, column, context) -> new Money(row.getLong(column)));
        items = jdbi.onDemand(Items.class);
    }

    @Override
    public Class<Item> rowType() {
        return Item.class;
    }

    @Override
    public List<Item> all() {
        return items.all();
    }

    @Override
    public Item find(long id) {
        return items.find(id);
    }

    @Override
    public List<?> products() {
        return items.products();
    }

    @Override
    public List<ItemBean> beans() {
        return items.beans();
    }

    @Override
    public List<ItemValue> values() {
        return items.values();
    }

    @Override
    public List<String> names() {
        return all().stream().map(Item::name).toList();
    }

    @Override
    public List<Item> five(long id) {
        return jdbi.withExtension(
                Items.class,
                attached -> List.of(
                        attached.find(id),
                        attached.find(id + 1),
                        attached.find(id + 2),
                        attached.find(id + 3),
                        attached.find(id + 4)));
    }

    @Override
    public void addAll(List<Item> rows) {
        items.addAll(rows);
    }
}
