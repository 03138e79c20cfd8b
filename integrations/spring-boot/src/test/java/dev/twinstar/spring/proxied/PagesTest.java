package dev.twinstar.spring.proxied;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Paging;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.Sort;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Pages narrow through a service's proxy, whether they are Spring Data's or Twinstar's. */
class PagesTest extends ProxyFixture {
    private static final Pageable FIRST = PageRequest.of(0, 5, Sort.by("firstName"));

    @Queries
    @Repository
    interface Paged {
        @Query("SELECT ** FROM person ORDER BY ${pageable.sort}")
        Page<Person> page(Pageable pageable);

        @Query("SELECT ** FROM person ORDER BY ${pageable.sort}")
        Slice<Person> slice(Pageable pageable);

        @Query("SELECT ** FROM person ORDER BY id")
        dev.twinstar.runtime.Page<Person> own(Paging paging);
    }

    @Transactional(readOnly = true)
    static class Service {
        private final Paged people;

        Service(Paged people) {
            this.people = people;
        }

        public Page<Person> page() {
            return people.page(FIRST);
        }

        public Slice<Person> slice() {
            return people.slice(FIRST);
        }

        public dev.twinstar.runtime.Page<Person> own() {
            return people.own(Paging.of(0, 5));
        }

        public Page<Person> filtered() {
            dev.twinstar.runtime.Page<Person> all = own();
            return new PageImpl<>(
                    all.items().stream().filter(person -> person.id() > 0).toList(), FIRST, all.total());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyWhatIsReadOfTheItemsIsFetched(boolean cglib) {
        try (var context = start(cglib, Service.class)) {
            Service service = context.getBean(Service.class);

            assertFetched("last_name", service.page().map(Person::lastName).getContent());
            assertFetched(
                    "last_name", List.of(service.page().getContent().get(0).lastName()));
            assertFetched(
                    "last_name", service.slice().stream().map(Person::lastName).toList());
            for (Person person : service.slice()) {
                assertFetched("last_name", List.of(person.lastName()));
            }
            assertFetched("last_name", service.own().map(Person::lastName).items());
            assertFetched(
                    "id, last_name", service.filtered().map(Person::lastName).toList());

            assertThat(service.page()).containsExactly(Person.ADA);
            assertThat(SENT).singleElement().asString().startsWith("SELECT id, first_name, last_name FROM");
        }
    }

    private static void assertFetched(String columns, List<String> lastNames) {
        assertThat(lastNames).containsExactly("Lovelace");
        assertThat(SENT).singleElement().asString().startsWith("SELECT " + columns + " FROM person ORDER BY");
        SENT.clear();
    }
}
