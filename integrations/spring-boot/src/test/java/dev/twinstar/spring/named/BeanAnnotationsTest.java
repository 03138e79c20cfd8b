package dev.twinstar.spring.named;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.spring.TwinstarAutoConfiguration;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Primary;
import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Repository;

/** Spring's annotations on a {@code @Queries} interface. */
class BeanAnnotationsTest {
    interface Source {
        int number();
    }

    @Qualifier
    @Retention(RetentionPolicy.RUNTIME)
    @interface Region {
        String value();
    }

    @Queries
    @Repository("named")
    @Region("north")
    interface One extends Source {
        @Override
        @Query("SELECT 1")
        int number();
    }

    @Queries
    @Primary
    @Component("main")
    @Lazy(false)
    interface Two extends Source {
        @Override
        @Query("SELECT 2")
        int number();
    }

    @Queries
    @Qualifier("third")
    @Region("south")
    interface Three extends Source {
        @Override
        @Query("SELECT 3")
        int number();
    }

    @Queries
    @Profile("audit")
    interface Four extends Source {
        @Override
        @Query("SELECT 4")
        int number();
    }

    static class Client {
        final int[] numbers;

        Client(
                @Qualifier("named") Source named,
                Source primary,
                @Qualifier("third") Source qualified,
                @Region("north") Source north,
                @Region("south") Source south) {
            numbers = new int[] {named.number(), primary.number(), qualified.number(), north.number(), south.number()};
        }
    }

    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(TwinstarAutoConfiguration.class))
            .withBean(DataSource.class, () -> new DriverManagerDataSource("jdbc:h2:mem:"))
            .withPropertyValues("twinstar.packages=dev.twinstar.spring.named");

    @Test
    void namesQualifiersAndPrimaryChooseTheBean() {
        runner.withBean(Client.class)
                .run(context ->
                        assertThat(context.getBean(Client.class).numbers).containsExactly(1, 2, 3, 1, 3));
    }

    @Test
    void theUsualNameIsAnAliasWhereItIsFree() {
        runner.withBean("two", String.class, () -> "taken").run(context -> {
            assertThat(context.getBeanNamesForType(Source.class))
                    .containsExactlyInAnyOrder("named", "main", "three", "four");
            assertThat(context.getBean("one"))
                    .isSameAs(context.getBean("named"))
                    .isExactlyInstanceOf(BeanAnnotationsTest_OneImpl.class);
            assertThat(context.getBean("two")).isEqualTo("taken");
        });
    }

    @Test
    void aConditionTakesNoBeanAway() {
        runner.run(context -> assertThat(context.getBean(Four.class).number()).isEqualTo(4));
    }

    @Test
    void aBeanIsLazyUnlessItSaysOtherwise() {
        runner.run(context -> assertThat(context.getBeanFactory().getSingletonNames())
                .contains("main")
                .doesNotContain("named", "three"));
    }
}
