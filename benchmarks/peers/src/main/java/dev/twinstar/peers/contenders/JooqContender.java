package dev.twinstar.peers.contenders;

import static dev.twinstar.peers.contenders.JooqItemTable.ITEM;

import dev.twinstar.benchmarks.Item;
import dev.twinstar.tests.support.Db;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jooq.BatchBindStep;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record12;
import org.jooq.Records;
import org.jooq.SQLDialect;
import org.jooq.SelectJoinStep;
import org.jooq.impl.DSL;

/** One long-lived {@code DSLContext}, typed fields, and the mapping by constructor that needs no reflection. */
final class JooqContender implements Contender<Item> {
    private static final Field<ProductId> PRODUCT_ID =
            field("id", Long.class).convertFrom(ProductId.class, ProductId::new);
    private static final Field<String> PRODUCT_NAME = field("name", String.class);
    private static final Field<Grade> PRODUCT_GRADE =
            field("grade", String.class).convertFrom(Grade.class, Grade::valueOf);
    private static final Field<Money> PRODUCT_PRICE =
            field("price_cents", Long.class).convertFrom(Money.class, Money::new);
    private static final Field<Optional<String>> PRODUCT_NOTE =
            field("note", String.class).convertFrom(Optional::ofNullable);
    private static final Field<Integer> PRODUCT_STOCK = field("stock", Integer.class);

    private final DSLContext dsl;

    JooqContender(DataSource pool, Db db) {
        dsl = DSL.using(pool, db == Db.POSTGRESQL ? SQLDialect.POSTGRES : SQLDialect.valueOf(db.name()));
    }

    @Override
    public Class<Item> rowType() {
        return Item.class;
    }

    @Override
    public List<Item> all() {
        return select().fetch(Records.mapping(Item::new));
    }

    @Override
    public Item find(long id) {
        return select().where(ITEM.id.eq(id)).fetchSingle(Records.mapping(Item::new));
    }

    @Override
    public List<?> products() {
        return dsl.select(PRODUCT_ID, PRODUCT_NAME, PRODUCT_GRADE, PRODUCT_PRICE, PRODUCT_NOTE, PRODUCT_STOCK)
                .from(DSL.table(DSL.unquotedName("product")))
                .fetch(Records.mapping(Product::new));
    }

    @Override
    public List<String> names() {
        return all().stream().map(Item::name).toList();
    }

    @Override
    public void addAll(List<Item> rows) {
        dsl.transaction(transaction -> {
            // A batch takes one statement with dummy values, and then the real ones.
            BatchBindStep batch = transaction
                    .dsl()
                    .batch(DSL.insertInto(ITEM, ITEM.fields()).values(Collections.nCopies(ITEM.fields().length, null)));
            for (Item item : rows) {
                batch = batch.bind(
                        item.id(),
                        item.name(),
                        item.sku(),
                        item.note(),
                        item.stock(),
                        item.minimum(),
                        item.views(),
                        item.weight(),
                        item.active(),
                        item.price(),
                        item.added(),
                        item.changed());
            }
            batch.execute();
        });
    }

    private SelectJoinStep<
                    Record12<
                            Long,
                            String,
                            String,
                            String,
                            Integer,
                            Integer,
                            Long,
                            Double,
                            Boolean,
                            BigDecimal,
                            LocalDate,
                            LocalDateTime>>
            select() {
        return dsl.select(
                        ITEM.id,
                        ITEM.name,
                        ITEM.sku,
                        ITEM.note,
                        ITEM.stock,
                        ITEM.minimum,
                        ITEM.views,
                        ITEM.weight,
                        ITEM.active,
                        ITEM.price,
                        ITEM.added,
                        ITEM.changed)
                .from(ITEM);
    }

    private static <T> Field<T> field(String name, Class<T> type) {
        return DSL.field(DSL.unquotedName(name), type);
    }
}
