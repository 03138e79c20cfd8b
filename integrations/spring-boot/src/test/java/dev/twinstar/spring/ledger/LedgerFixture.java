package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.runtime.Database;
import dev.twinstar.spring.TwinstarAutoConfiguration;
import dev.twinstar.tests.support.TestDb;
import io.micrometer.observation.ObservationRegistry;
import jakarta.persistence.EntityManagerFactory;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A context on a pool that has autocommit off, where whatever nobody commits is lost. */
abstract class LedgerFixture {
    final List<String> events = new ArrayList<>();
    final ObservationRegistry observations = ObservationRegistry.create();
    final HikariDataSource pool = new HikariDataSource();
    final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    final JdbcClient jdbc = JdbcClient.create(pool);
    PlatformTransactionManager manager;
    EntityManagerFactory entities;
    Database database;
    Ledger ledger;
    TestDb db;

    @ImportAutoConfiguration(TwinstarAutoConfiguration.class)
    static class Starter {}

    static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @BeforeEach
    void start(TestDb given) {
        db = given;
        db.run(Ledger.TABLE);
        pool.setJdbcUrl(db.url());
        pool.setAutoCommit(false);
        pool.setMinimumIdle(0);
        pool.setConnectionTimeout(2000);
        TestPropertyValues.of("twinstar.packages=dev.twinstar.spring.ledger").applyTo(context);
        context.registerBean(DataSource.class, () -> pool);
        context.registerBean(ObservationRegistry.class, () -> observations);
        context.register(Starter.class);
        context.refresh();
        database = context.getBean(Database.class);
        ledger = context.getBean(Ledger.class);
        manager = asBean(new JdbcTransactionManager(pool));
    }

    PlatformTransactionManager asBean(PlatformTransactionManager made) {
        return (PlatformTransactionManager) context.getBeanFactory().initializeBean(made, "transactionManager");
    }

    void useJpa() {
        LocalContainerEntityManagerFactoryBean jpa = new LocalContainerEntityManagerFactoryBean();
        jpa.setDataSource(pool);
        jpa.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
        jpa.setPackagesToScan(Ledger.class.getPackageName());
        jpa.afterPropertiesSet();
        entities = jpa.getObject();
        context.getDefaultListableBeanFactory().registerDisposableBean("entities", jpa);
        manager = asBean(new JpaTransactionManager(entities));
    }

    @AfterEach
    void nothingIsLeftOpenOrBound() {
        try (context;
                pool) {
            assertThat(pool.isRunning() ? pool.getHikariPoolMXBean().getActiveConnections() : 0)
                    .isZero();
            assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
            assertThat(TransactionSynchronizationManager.isActualTransactionActive())
                    .isFalse();
        }
    }

    void in(Propagation propagation, Runnable work) {
        TransactionTemplate template = new TransactionTemplate(manager);
        template.setPropagationBehavior(propagation.value());
        template.executeWithoutResult(status -> work.run());
    }

    void rolledBack(Propagation propagation, Runnable work) {
        assertThatThrownBy(() -> in(propagation, failingAfter(work))).isInstanceOf(Abandoned.class);
    }

    void rolledBackByTwinstar(Runnable work) {
        assertThatThrownBy(() -> database.useTransaction(failingAfter(work)::run))
                .isInstanceOf(Abandoned.class);
    }

    static Runnable failingAfter(Runnable work) {
        return () -> {
            work.run();
            throw new Abandoned();
        };
    }

    /** Adds an entry whose success handler notes what another connection then sees. */
    void addNoting(int id) {
        ledger.addThen(id, () -> events.add(id + " of " + saved()));
    }

    void addByJdbcClient(int id) {
        jdbc.sql("INSERT INTO entry VALUES (?)").param(id).update();
    }

    void onCompletion(Runnable callback) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                callback.run();
            }
        });
    }

    void onCommit(Runnable callback) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                callback.run();
            }
        });
    }

    /** Fails as a driver does when its transaction has lost a deadlock. */
    void loseDeadlock() {
        database.withConnection(connection -> {
            throw new SQLException("deadlock", "40001");
        });
    }

    String saved() {
        return String.join(" ", db.rows("SELECT id FROM entry ORDER BY id"));
    }
}
