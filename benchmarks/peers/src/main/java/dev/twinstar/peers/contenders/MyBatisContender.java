package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.Item;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Arg;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.apache.ibatis.type.TypeHandlerRegistry;

/** An annotated mapper, one long-lived factory, and a session for each call. Reads autocommit, as the others' do. */
final class MyBatisContender implements Contender<Item>, ClassReader {
    private final SqlSessionFactory sessions;

    /** Without a {@code jdbcType} MyBatis asks the driver for it, which on PostgreSQL is a trip for each row. */
    public interface Items {
        @Select(ItemSql.ALL)
        List<Item> all();

        @Select(ItemSql.ALL + " WHERE id = #{id,jdbcType=BIGINT}")
        Item find(long id);

        @Select(ItemSql.PRODUCTS)
        List<Product> products();

        @Select(ItemSql.ALL)
        List<ItemBean> beans();

        /** Without the arguments listed, MyBatis would call the constructor and then set each field again. */
        @Select(ItemSql.ALL)
        @Arg(column = "id", javaType = long.class)
        @Arg(column = "name", javaType = String.class)
        @Arg(column = "sku", javaType = String.class)
        @Arg(column = "note", javaType = String.class)
        @Arg(column = "stock", javaType = int.class)
        @Arg(column = "minimum", javaType = Integer.class)
        @Arg(column = "views", javaType = long.class)
        @Arg(column = "weight", javaType = double.class)
        @Arg(column = "active", javaType = boolean.class)
        @Arg(column = "price", javaType = BigDecimal.class)
        @Arg(column = "added", javaType = LocalDate.class)
        @Arg(column = "changed", javaType = LocalDateTime.class)
        List<ItemValue> values();

        @Insert(ItemSql.INSERT_INTO + """
                (#{id,jdbcType=BIGINT}, #{name,jdbcType=VARCHAR}, #{sku,jdbcType=VARCHAR}, #{note,jdbcType=VARCHAR},
                #{stock,jdbcType=INTEGER}, #{minimum,jdbcType=INTEGER}, #{views,jdbcType=BIGINT},
                #{weight,jdbcType=DOUBLE}, #{active,jdbcType=BOOLEAN}, #{price,jdbcType=DECIMAL},
                #{added,jdbcType=DATE}, #{changed,jdbcType=TIMESTAMP})""")
        void add(Item item);
    }

    MyBatisContender(DataSource pool) {
        Configuration configuration = new Configuration(new Environment("peers", new JdbcTransactionFactory(), pool));
        TypeHandlerRegistry types = configuration.getTypeHandlerRegistry();
        types.register(ProductId.class, new MyBatisReader<>((row, column) -> new ProductId(row.getLong(column))));
        types.register(Money.class, new MyBatisReader<>((row, column) -> new Money(row.getLong(column))));
        types.register(
                Optional.class, new MyBatisReader<>((row, column) -> Optional.ofNullable(row.getString(column))));
        configuration.addMapper(Items.class);
        sessions = new SqlSessionFactoryBuilder().build(configuration);
    }

    @Override
    public Class<Item> rowType() {
        return Item.class;
    }

    @Override
    public List<Item> all() {
        try (SqlSession session = sessions.openSession(true)) {
            return session.getMapper(Items.class).all();
        }
    }

    @Override
    public Item find(long id) {
        try (SqlSession session = sessions.openSession(true)) {
            return session.getMapper(Items.class).find(id);
        }
    }

    @Override
    public List<?> products() {
        try (SqlSession session = sessions.openSession(true)) {
            return session.getMapper(Items.class).products();
        }
    }

    @Override
    public List<ItemBean> beans() {
        try (SqlSession session = sessions.openSession(true)) {
            return session.getMapper(Items.class).beans();
        }
    }

    @Override
    public List<ItemValue> values() {
        try (SqlSession session = sessions.openSession(true)) {
            return session.getMapper(Items.class).values();
        }
    }

    @Override
    public List<String> names() {
        return all().stream().map(Item::name).toList();
    }

    @Override
    public List<Item> five(long id) {
        try (SqlSession session = sessions.openSession(true)) {
            Items items = session.getMapper(Items.class);
            return List.of(
                    items.find(id), items.find(id + 1), items.find(id + 2), items.find(id + 3), items.find(id + 4));
        }
    }

    @Override
    public void addAll(List<Item> rows) {
        try (SqlSession session = sessions.openSession(ExecutorType.BATCH)) {
            rows.forEach(session.getMapper(Items.class)::add);
            session.commit();
        }
    }
}
