package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinstar.Convert;
import dev.twinstar.Converter;
import dev.twinstar.Json;
import dev.twinstar.Projected;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Scalar;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;

class ConversionTest {
    record Money(long cents) {}

    static final class Cents implements Converter<Money, Long> {
        @Override
        public Long toDatabase(Money value) {
            return value.cents();
        }

        @Override
        public Money fromDatabase(Long value) {
            return new Money(value);
        }
    }

    static final class YesNo implements Converter<Boolean, String> {
        @Override
        public String toDatabase(Boolean value) {
            return value ? "yes" : "nope";
        }

        @Override
        public Boolean fromDatabase(String value) {
            return Objects.requireNonNull(Map.of("yes", true, "nope", false).get(value), "neither");
        }
    }

    static final class UuidBytes implements Converter<UUID, byte[]> {
        @Override
        public byte[] toDatabase(UUID value) {
            return ByteBuffer.allocate(16)
                    .putLong(value.getMostSignificantBits())
                    .putLong(value.getLeastSignificantBits())
                    .array();
        }

        @Override
        public UUID fromDatabase(byte[] value) {
            ByteBuffer bytes = ByteBuffer.wrap(value);
            return new UUID(bytes.getLong(), bytes.getLong());
        }
    }

    static final class Commas implements Converter<List<String>, String> {
        @Override
        public String toDatabase(List<String> value) {
            return String.join(",", value);
        }

        @Override
        public List<String> fromDatabase(String value) {
            return List.of(value.split(","));
        }
    }

    @Scalar
    record ItemId(long value) {}

    @Scalar
    record Price(Money amount) {}

    record Item(
            ItemId id,
            Price price,
            Optional<Money> discount,
            @Convert(YesNo.class) boolean sold,
            UUID token,
            @Convert(Commas.class) List<String> tags) {}

    record Size(int width, String unit) {}

    record Page(
            @Json String plain,
            @Json List<Size> sizes,
            @Json Optional<Size> cover) {}

    @Projected(converters = Cents.class)
    record Priced(Money price) {}

    @Queries(converters = {Cents.class, UuidBytes.class})
    interface Items {
        @Update("INSERT INTO item (**) VALUES (:**)")
        void add(Item item);

        @Query("SELECT ** FROM item")
        Item only();

        @Query(
                "SELECT id FROM item WHERE token = :token AND token IN (:tokens) AND price IN (:prices) AND price = :{prices.get(0)} AND sold IN (:sold)")
        List<ItemId> find(UUID token, Set<UUID> tokens, List<Money> prices, @Convert(YesNo.class) List<Boolean> sold);

        @Query("SELECT tags FROM item")
        @Convert(Commas.class)
        List<String> tags();

        @Query("SELECT sold FROM item")
        @Convert(YesNo.class)
        List<Boolean> sold();

        @Query("SELECT sum(price) FROM item")
        Money total();
    }

    @Queries
    interface Pages {
        @Update("INSERT INTO page (**) VALUES (:**)")
        void add(Page page);

        @Update("UPDATE page SET cover = :cover")
        void setCover(@Json Map<String, Object> cover);

        @Query("SELECT ** FROM page")
        Page only();

        @Query("SELECT cover FROM page")
        @Json
        Optional<Size> cover();

        @Query("SELECT ** FROM item")
        Priced priced();
    }

    static final class Jackson implements JsonCodec {
        private final ObjectMapper mapper = new ObjectMapper();

        @Override
        public String toJson(Object value, Type type) throws IOException {
            return mapper.writerFor(mapper.constructType(type)).writeValueAsString(value);
        }

        @Override
        public Object fromJson(String json, Type type) throws IOException {
            return mapper.readValue(json, mapper.constructType(type));
        }
    }

    private static final UUID TOKEN = new UUID(-1, 39);
    private static final Item ITEM = new Item(
            new ItemId(7), new Price(new Money(250)), Optional.of(new Money(10)), false, TOKEN, List.of("a", "b"));

    private Items items;

    @BeforeEach
    void createTables(TestDb db) {
        db.run(
                "CREATE TABLE item (id BIGINT, price BIGINT, discount BIGINT, sold VARCHAR(9), tags VARCHAR(20), token "
                        + (db.kind().isMySqlFamily() ? "BINARY(16))" : "{bytes})"),
                "CREATE TABLE page (plain {json}, sizes {json}, cover VARCHAR(99))");
        items = new ConversionTest_ItemsImpl(db.database());
    }

    @OnDatabases
    void convertedValuesComeBackEqualAndCanBeLookedUp(TestDb db) {
        items.add(ITEM);
        assertThat(db.rows("SELECT id, price, discount, sold, tags FROM item")).containsExactly("7|250|10|nope|a,b");
        assertThat(items.only()).isEqualTo(ITEM);
        assertThat(items.find(TOKEN, Set.of(TOKEN), List.of(new Money(250)), List.of(false)))
                .containsExactly(new ItemId(7));
        assertThat(items.total()).isEqualTo(new Money(250));
    }

    @OnDatabases
    void aMethodsConverterTakesTheWholeResultOrEachRow() {
        items.add(ITEM);
        assertThat(items.tags()).containsExactly("a", "b");
        assertThat(items.sold()).containsExactly(false);
    }

    @OnDatabases
    void aRecordCanBringItsOwnConverters(TestDb db) {
        items.add(ITEM);
        assertThat(new ConversionTest_PagesImpl(db.database()).priced()).isEqualTo(new Priced(new Money(250)));
    }

    @OnDatabases
    void aConverterNeverSeesNull(TestDb db) {
        Item bare = new Item(null, null, Optional.empty(), true, null, null);
        items.add(bare);
        assertThat(items.only()).isEqualTo(bare);
        db.run("UPDATE item SET sold = NULL");
        assertThatThrownBy(items::only).hasMessageContaining("column sold: it is NULL");
    }

    @OnDatabases
    void aConvertersFailureNamesTheColumn(TestDb db) {
        db.run("INSERT INTO item (sold) VALUES ('maybe')");
        assertThatThrownBy(items::only)
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("column sold")
                .hasRootCauseMessage("neither");
    }

    @OnDatabases
    void jsonIsStoredAsADocument(TestDb db) {
        DataSource dataSource = db.dataSource();
        Database database =
                Database.builder(dataSource).jsonCodec(new Jackson()).build();
        Pages pages = new ConversionTest_PagesImpl(database);
        Page page = new Page("[1]", List.of(new Size(2, "µm")), Optional.empty());
        pages.add(page);
        assertThat(pages.only()).isEqualTo(page);
        assertThat(db.rows("SELECT plain, cover FROM page")).containsExactly("[1]|null");
        pages.setCover(Map.of("width", 3, "unit", "é"));
        assertThat(pages.cover()).contains(new Size(3, "é"));
        db.run("UPDATE page SET cover = '{'");
        assertThatThrownBy(pages::cover).hasMessageContainingAll("column cover", "could not read");
    }

    @OnDatabases
    void jsonWithoutACodecIsRefusedBeforeAnythingIsSent(TestDb db) {
        Pages pages = new ConversionTest_PagesImpl(db.database());
        assertThatThrownBy(() -> pages.setCover(Map.of())).hasMessageContainingAll(":cover", "needs a JsonCodec");
        assertThat(db.sent()).isEmpty();
    }
}
