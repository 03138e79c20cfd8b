package dev.twinstar.spring.proxied;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Database;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.annotation.Transactional;

/** A demand for a class's columns passes a proxy as one for a record's does. */
class ClassRowsTest extends ProxyFixture {
    static final class Member {
        long id;
        String firstName;
        String lastName;
    }

    @Queries
    interface Members {
        @Query("SELECT ** FROM person WHERE id = :id")
        Member get(long id);
    }

    static class Club {
        private final Members members;

        Club(Database database) {
            members = new ClassRowsTest_MembersImpl(database);
        }

        @Transactional
        public Member member(long id) {
            return members.get(id);
        }
    }

    @Test
    void aFinalClassIsNarrowedThroughATransactionalService() {
        try (ConfigurableApplicationContext context = start(true, Club.class)) {
            assertNarrowed(context.getBean(Club.class).member(1).lastName);
        }
    }
}
