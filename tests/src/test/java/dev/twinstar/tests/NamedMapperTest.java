package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.KeyedBy;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

class NamedMapperTest {
    sealed interface Pet {}

    record Cat(long id, String name) implements Pet {}

    record Dog(String name) implements Pet {}

    static class PetMapper implements RowType.Mapper<Pet> {
        @Override
        public Pet map(ResultSet row) throws SQLException {
            String name = row.getString("name");
            return row.getString("kind").equals("cat") ? new Cat(row.getLong("id"), name) : new Dog(name);
        }
    }

    static class CatMapper implements RowType.Mapper<Cat> {
        @Override
        public Cat map(ResultSet row) throws SQLException {
            return new Cat(row.getLong(2), row.getString(1));
        }
    }

    static class NameLength implements RowType.Mapper<Integer> {
        @Override
        public Integer map(ResultSet row) throws SQLException {
            return row.getString("name").length();
        }
    }

    record Page(List<Pet> all, Map<Long, Cat> cats) {}

    @Queries
    interface Pets {
        @Query(value = "SELECT id, kind, name FROM pet ORDER BY id", mapper = PetMapper.class)
        List<Pet> all();

        @Query(value = "SELECT * FROM pet WHERE id >= :id", mapper = PetMapper.class)
        Optional<Pet> from(long id);

        @Query(value = "SELECT name, id FROM pet ORDER BY ${sort}", mapper = CatMapper.class)
        Stream<Pet> sorted(Sort<Cat> sort);

        @KeyedBy("id")
        @Query(value = "SELECT name, id FROM pet WHERE kind = 'cat'", mapper = CatMapper.class)
        Map<Long, Cat> cats();

        @Query(value = "SELECT name FROM pet WHERE id = :id", mapper = NameLength.class)
        int length(long id);

        @Query(value = "${text}", mapper = PetMapper.class)
        List<Pet> given(Sql text);

        @Parallel(oneTrip = true)
        Page page();
    }

    private Pets pets;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE pet (id BIGINT, kind VARCHAR(9), name VARCHAR(20))",
                "INSERT INTO pet VALUES (1, 'cat', 'Tom'), (2, 'dog', 'Fido')");
        pets = new NamedMapperTest_PetsImpl(db.database());
    }

    @OnDatabases
    void theMapperReadsEachRowOfAnyShapeOfResult(TestDb db) {
        assertThat(pets.all()).containsExactly(new Cat(1, "Tom"), new Dog("Fido"));
        assertThat(db.sent()).containsExactly("SELECT id, kind, name FROM pet ORDER BY id");
        assertThat(pets.from(2)).contains(new Dog("Fido"));
        assertThat(pets.from(3)).isEmpty();
        assertThat(pets.length(2)).isEqualTo(4);
        assertThat(pets.sorted(Sort.asc("name"))).containsExactly(new Cat(2, "Fido"), new Cat(1, "Tom"));
        assertThat(pets.page()).isEqualTo(new Page(pets.all(), Map.of(1L, new Cat(1, "Tom"))));
        assertThatThrownBy(() -> pets.from(1)).isInstanceOf(TooManyRowsException.class);
        assertThatThrownBy(() -> pets.length(3)).isInstanceOf(NoRowException.class);
    }

    @OnDatabases
    void textAtRunTimeMustGiveWhatTheMapperReads() {
        assertThat(pets.given(Sql.of("SELECT * FROM pet WHERE id = 2"))).containsExactly(new Dog("Fido"));
        assertThatThrownBy(() -> pets.given(Sql.of("SELECT id FROM pet")))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContainingAll("Pets.given", "SELECT id FROM pet")
                .hasCauseInstanceOf(SQLException.class);
        assertThatThrownBy(() -> pets.given(Sql.of("SELECT ** FROM pet")))
                .hasMessageStartingWith("Pets.given: [MarkerWithoutRecord]");
    }
}
