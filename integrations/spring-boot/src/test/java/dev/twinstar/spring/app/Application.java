package dev.twinstar.spring.app;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
class Application {
    /** Reads as soon as it can, which must be after the schema is made. */
    record HeadCount(int atStart) {}

    @Bean
    HeadCount headCount(People people) {
        return new HeadCount(people.find(1).isPresent() ? 1 : 0);
    }

    @Bean
    SentSql sentSql() {
        return new SentSql();
    }
}
