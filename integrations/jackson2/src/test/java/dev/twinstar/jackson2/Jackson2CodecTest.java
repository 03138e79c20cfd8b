package dev.twinstar.jackson2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.twinstar.Json;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;

class Jackson2CodecTest {
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    @JsonSubTypes(@JsonSubTypes.Type(Cash.class))
    interface Payment {}

    record Cash(long cents) implements Payment {}

    record Sale(@Json List<Payment> payments, @Json Optional<Cash> tip) {}

    @Queries
    interface Sales {
        @Update("INSERT INTO sale (**) VALUES (:**)")
        void add(Sale sale);

        @Query("SELECT ** FROM sale")
        Sale only();
    }

    private Sales sales;

    @BeforeEach
    void createTable(TestDb db) {
        db.run("CREATE TABLE sale (payments JSON, tip JSON)");
        sales = new Jackson2CodecTest_SalesImpl(Database.builder(db.dataSource())
                .jsonCodec(new Jackson2Codec(new ObjectMapper()))
                .build());
    }

    @OnDatabases(Db.H2)
    void theElementsOfAListKeepTheirTypes(TestDb db) {
        Sale sale = new Sale(List.of(new Cash(250)), Optional.of(new Cash(20)));
        sales.add(sale);

        assertThat(db.rows("SELECT payments FROM sale")).containsExactly("[{\"@type\":\"Cash\",\"cents\":250}]");
        assertThat(sales.only()).isEqualTo(sale);
    }

    @OnDatabases(Db.H2)
    void textAfterTheDocumentIsAnError(TestDb db) {
        db.run("DROP TABLE sale", "CREATE TABLE sale AS SELECT '[] []' AS payments, 'null' AS tip");

        assertThatThrownBy(() -> sales.only().payments()).hasMessageContaining("payments");
    }

    @OnDatabases(Db.H2)
    void jsonNullIsAbsent(TestDb db) {
        db.run("INSERT INTO sale VALUES (JSON '[]', JSON 'null')");

        assertThat(sales.only()).isEqualTo(new Sale(List.of(), Optional.empty()));
    }

    @OnDatabases(Db.H2)
    void nullForAPrimitiveIsAnError(TestDb db) {
        db.run("INSERT INTO sale VALUES (JSON '[{\"@type\":\"Cash\"},{\"@type\":\"Cash\",\"cents\":null}]', NULL)");

        assertThatThrownBy(() -> assertThat(sales.only()).isNotNull())
                .hasMessageContaining("cannot read column payments")
                .hasRootCauseInstanceOf(MismatchedInputException.class);
        assertThatThrownBy(() -> new Jackson2Codec(new ObjectMapper()).fromJson("[1, null]", long[].class))
                .isInstanceOf(MismatchedInputException.class);
    }

    record Stock(
            int count,
            boolean listed,
            @JsonSetter(nulls = Nulls.AS_EMPTY) long sold) {}

    @OnDatabases(Db.H2)
    void aPrimitiveThatIsLeftOutOrMayBeNullIsZero() throws IOException {
        ObjectMapper mapper = new ObjectMapper();

        assertThat(new Jackson2Codec(mapper).fromJson("{\"sold\":null}", Stock.class))
                .isEqualTo(new Stock(0, false, 0));
        assertThat(mapper.readValue("{\"count\":null}", Stock.class))
                .as("the application's own mapper is unchanged")
                .isEqualTo(new Stock(0, false, 0));
    }

    @OnDatabases(Db.H2)
    void aDocumentThatDoesNotFitNamesItsColumn(TestDb db) {
        db.run("INSERT INTO sale VALUES (JSON '7', NULL)");

        assertThatThrownBy(() -> assertThat(sales.only()).isNotNull())
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("cannot read column payments")
                .hasRootCauseInstanceOf(MismatchedInputException.class);
    }
}
