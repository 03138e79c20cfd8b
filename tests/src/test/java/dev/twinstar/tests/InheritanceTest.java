package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Converter;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Scalar;
import dev.twinstar.Update;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;

class InheritanceTest {
    interface Base<T, K> {
        @Query("SELECT ** FROM person WHERE id = :id")
        Optional<T> find(K id);

        @Query("SELECT ** FROM person WHERE id IN (:ids) ORDER BY id")
        <C extends Collection<K>> List<T> findAll(C ids);

        @Update("INSERT INTO person (**) VALUES (:**)")
        void add(T row);

        @Query("SELECT count(*) FROM person")
        long count();

        default T require(K id) {
            return find(id).orElseThrow();
        }
    }

    interface Counting {
        long count();
    }

    interface Named<T> extends Base<T, Long> {
        @Override
        @Query("SELECT count(name) FROM person")
        long count();
    }

    record Person(long id, String name) {}

    record Pair<A, B>(A id, B name) {}

    @Scalar
    @SuppressWarnings("UnusedTypeParameter") // a phantom type is the case under test
    record Ref<T>(long id) {}

    @Queries
    interface People extends Named<Person>, Counting {
        @Query("SELECT ** FROM person WHERE name = :name")
        <N extends CharSequence> Pair<Integer, Optional<String>> pair(N name);

        @Query("SELECT id FROM person WHERE id = :ref")
        <T> Ref<Person> resolve(Ref<T> ref);

        @Override
        String toString();
    }

    @OnDatabases
    void inheritedAndGenericMethodsUseTheSubtypesRecord(TestDb db) {
        db.run("CREATE TABLE person (id BIGINT, name VARCHAR(9))");
        People people = new InheritanceTest_PeopleImpl(db.database());
        Base<Person, Long> base = people;
        base.add(new Person(1, "Ada"));
        base.add(new Person(2, null));
        assertThat(base.require(1L)).isEqualTo(new Person(1, "Ada"));
        assertThat(db.lastSent()).isEqualTo("SELECT id, name FROM person WHERE id = ?");
        assertThat(base.findAll(new TreeSet<>(List.of(2L)))).containsExactly(new Person(2, null));
        assertThat(base.count()).isEqualTo(1);
        assertThat(people.pair(new StringBuilder("Ada"))).isEqualTo(new Pair<>(1, Optional.of("Ada")));
        assertThat(people.resolve(new Ref<String>(2))).isEqualTo(new Ref<Person>(2));
    }

    enum Grade {
        GOOD
    }

    static final class Initial implements Converter<Grade, String> {
        @Override
        public String toDatabase(Grade value) {
            return value.name().substring(0, 1);
        }

        @Override
        public Grade fromDatabase(String value) {
            return Grade.GOOD;
        }
    }

    @Queries(converters = Initial.class, imports = Locale.class)
    interface Grades {
        @Update("INSERT INTO grade VALUES (:grade, :{note.toUpperCase(Locale.ROOT)})")
        void add(Grade grade, String note);
    }

    @Queries
    interface MoreGrades extends Grades {}

    @OnDatabases
    void anInheritedMethodKeepsItsOwnInterfacesSettings(TestDb db) {
        db.run("CREATE TABLE grade (grade VARCHAR(9), note VARCHAR(9))");

        new InheritanceTest_MoreGradesImpl(db.database()).add(Grade.GOOD, "fine");

        assertThat(db.rows("SELECT * FROM grade")).containsExactly("G|FINE");
    }
}
