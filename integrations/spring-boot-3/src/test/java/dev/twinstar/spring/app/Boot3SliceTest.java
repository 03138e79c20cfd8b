package dev.twinstar.spring.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.jdbc.JdbcTest;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

@JdbcTest
class Boot3SliceTest {
    @Autowired
    JdbcClient jdbc;

    @Test
    void queriesAreInTheSliceAndInItsTransaction(@Autowired People people) {
        jdbc.sql("INSERT INTO person VALUES (1, 'Ada', 'Lovelace')").update();

        assertThat(people.find(1)).contains(new Person(1, "Ada", "Lovelace"));
    }

    @Test
    void withoutJackson3JsonFailsAndSaysWhy(@Autowired Profiles profiles) {
        assertThatThrownBy(() -> profiles.add(new Profiles.Settings("London")))
                .isInstanceOf(DataAccessException.class)
                .hasMessageStartingWith("@Json needs a JsonCodec bean")
                .hasMessageContainingAll("Jackson 3", "Profiles.add");

        jdbc.sql("INSERT INTO profile VALUES (1, JSON '{}')").update();
        assertThatThrownBy(profiles::settings).hasMessageStartingWith("@Json needs a JsonCodec bean");
    }
}
