package dev.twinstar.spring.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.jdbc.test.autoconfigure.JdbcTest;
import org.springframework.jdbc.core.simple.JdbcClient;

@JdbcTest
class Boot4SliceTest {
    @Test
    void queriesAreInTheSliceAndInItsTransaction(@Autowired People people, @Autowired JdbcClient jdbc) {
        jdbc.sql("INSERT INTO person VALUES (1, 'Ada', 'Lovelace')").update();

        assertThat(people.find(1)).contains(new Person(1, "Ada", "Lovelace"));
    }

    @Test
    void documentsAreWrittenWithTheApplicationsSettings(@Autowired Profiles profiles) {
        profiles.add(new Profiles.Settings("London"));

        assertThat(profiles.stored()).isEqualTo("{\"home_town\":\"London\"}");
        assertThat(profiles.settings()).isEqualTo(new Profiles.Settings("London"));
    }
}
