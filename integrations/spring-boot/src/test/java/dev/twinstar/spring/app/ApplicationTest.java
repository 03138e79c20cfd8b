package dev.twinstar.spring.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@SpringBootTest
class ApplicationTest {
    @Queries
    @Repository("directory")
    interface Names {
        @Query("SELECT ** FROM person")
        List<Person> all();
    }

    @Queries
    interface Staff extends People {}

    @Queries(dialect = Dialect.CQL)
    interface OnCassandra {
        @Query("SELECT id FROM visit")
        List<Long> ids();
    }

    private static final Person ADA = new Person(1, "Ada", "Lovelace");

    @Autowired
    ApplicationContext context;

    @Autowired
    Registry registry;

    @Autowired
    JdbcClient jdbc;

    @Autowired
    SentSql sent;

    @BeforeEach
    void empty() {
        jdbc.sql("DELETE FROM person").update();
        sent.texts.clear();
    }

    @Test
    void aServiceCommitsAndFetchesOnlyWhatItReads() {
        registry.addCouple(ADA, new Person(2, "William", "King"));

        assertThat(registry.lastName(2)).contains("King");
        assertThat(sent.texts)
                .containsExactly(
                        "INSERT INTO person (id, first_name, last_name) VALUES (?, ?, ?)",
                        "INSERT INTO person (id, first_name, last_name) VALUES (?, ?, ?)",
                        "SELECT last_name FROM person WHERE id = ?");
    }

    @Test
    void aFailureRollsBackAndIsSprings() {
        assertThatThrownBy(() -> registry.addCouple(ADA, ADA)).isInstanceOf(DuplicateKeyException.class);

        assertThat(sent.texts).hasSize(2);
        assertThat(registry.lastName(1)).isEmpty();
    }

    @Test
    void eachInterfaceGetsItsOwnGeneratedClass() {
        assertThat(context.getBean(People.class))
                .isExactlyInstanceOf(PeopleImpl.class)
                .isSameAs(context.getBean("people"));
        assertThat(context.getBean(Staff.class)).isExactlyInstanceOf(ApplicationTest_StaffImpl.class);
        assertThat(context.getBeanNamesForType(OnCassandra.class)).isEmpty();
    }

    @Test
    void theSchemaIsThereBeforeTheFirstBeanReads() {
        assertThat(context.getBean(Application.HeadCount.class).atStart()).isZero();
    }

    @Test
    void aRepositoryHasTheNameThatItDeclares() {
        registry.addCouple(ADA, new Person(2, "William", "King"));

        assertThat(context.getBean("directory", Names.class).all()).hasSize(2);
    }
}
