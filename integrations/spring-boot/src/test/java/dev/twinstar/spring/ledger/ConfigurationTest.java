package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.StatementListener;
import dev.twinstar.runtime.StepListener;
import dev.twinstar.spring.DatabaseFactory;
import dev.twinstar.spring.TwinstarAutoConfiguration;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class ConfigurationTest {
    private final ApplicationContextRunner bare = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(TwinstarAutoConfiguration.class))
            .withPropertyValues("twinstar.packages=dev.twinstar.spring.ledger");
    private final ApplicationContextRunner runner = bare.withBean(DataSource.class, DriverManagerDataSource::new);

    @Configuration(proxyBeanMethods = false)
    static class TwoDatabases {
        @Bean
        @Primary
        Database database(DatabaseFactory factory, DataSource dataSource) {
            return factory.builder(dataSource).build();
        }

        @Bean
        Ledger ledger(DatabaseFactory factory, @Qualifier("archive") DataSource archive) {
            return new LedgerImpl(factory.builder(archive).build());
        }
    }

    @OnDatabases(Db.H2)
    void theApplicationsOwnBeansWin(TestDb db) {
        db.run(Ledger.TABLE, "INSERT INTO entry VALUES (7)");

        bare.withBean(
                        "main",
                        DataSource.class,
                        () -> new DriverManagerDataSource("jdbc:h2:mem:"),
                        bean -> bean.setPrimary(true))
                .withBean("archive", DataSource.class, db::dataSource)
                .withUserConfiguration(TwoDatabases.class)
                .run(context -> {
                    assertThat(context).hasSingleBean(Database.class).hasSingleBean(Ledger.class);
                    assertThat(context.getBean(Ledger.class).only()).isEqualTo(7);
                });
    }

    @Test
    void withoutOneDataSourceThereIsNoDatabase() {
        bare.run(context -> assertThat(context).doesNotHaveBean(Database.class));
        bare.withBean("one", DataSource.class, DriverManagerDataSource::new)
                .withBean("other", DataSource.class, DriverManagerDataSource::new)
                .run(context ->
                        assertThat(context).doesNotHaveBean(Database.class).hasSingleBean(DatabaseFactory.class));
    }

    @Test
    void aNameThatIsTakenGivesWayToTheFullOne() {
        runner.withBean("ledger", String.class, () -> "taken")
                .run(context ->
                        assertThat(context.getBean(Ledger.class.getName())).isInstanceOf(LedgerImpl.class));
    }

    @OnDatabases(Db.POSTGRESQL)
    void thePropertiesReachTheDatabase(TestDb db) {
        db.run(Ledger.TABLE);
        List<String> sent = Collections.synchronizedList(new ArrayList<>());
        List<String> steps = Collections.synchronizedList(new ArrayList<>());

        bare.withBean(DataSource.class, db::dataSource)
                .withBean(StatementListener.class, () -> event -> sent.add(event.sql()))
                .withBean(StepListener.class, () -> event -> steps.add(event.plan()))
                .withPropertyValues("twinstar.timeout=1", "twinstar.bulk-inserts=false")
                .run(context -> {
                    Ledger ledger = context.getBean(Ledger.class);
                    ledger.addAll(IntStream.range(0, 500).boxed().toList());
                    assertThat(sent).containsExactly("INSERT INTO entry VALUES (?)");
                    ledger.totals();
                    assertThat(steps).containsExactly("Ledger.totals", "Ledger.totals");
                    assertThatThrownBy(ledger::sleep).isInstanceOf(QueryTimeoutException.class);
                });
    }
}
