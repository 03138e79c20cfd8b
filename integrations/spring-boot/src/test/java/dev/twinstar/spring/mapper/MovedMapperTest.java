package dev.twinstar.spring.mapper;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.Column;
import dev.twinstar.From;
import dev.twinstar.Naming;
import dev.twinstar.Projected;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Transient;
import dev.twinstar.Update;
import dev.twinstar.runtime.ConnectionProvider;
import dev.twinstar.runtime.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The manual's recipes for a MyBatis mapper, in an application that has Spring but not Spring Boot. */
class MovedMapperTest {
    static class Author {
        String name;
    }

    @Projected(naming = Naming.EXACT)
    static class Book {
        String shortTitle;

        @Column("descr")
        String description = "none";

        @From("a")
        Author author;

        int copies;

        @Transient
        List<String> reviews = new ArrayList<>();
    }

    @Queries
    interface Books {
        @Query("SELECT b.**, 0 AS copies FROM book b JOIN author a ON a.id = b.authorid WHERE b.id = :id")
        @Nullable
        Book find(long id);

        @Update("UPDATE book SET shorttitle = :{values.get(\"title\")} WHERE id = :{values.get(\"id\")}")
        void rename(Map<String, Object> values);
    }

    record SpringProvider(DataSource dataSource) implements ConnectionProvider {
        @Override
        public Connection acquire() throws SQLException {
            return DataSourceUtils.doGetConnection(dataSource);
        }

        @Override
        public void release(Connection connection) throws SQLException {
            DataSourceUtils.doReleaseConnection(connection, dataSource);
        }

        @Override
        public boolean isInTransaction(Connection connection) {
            return TransactionSynchronizationManager.isActualTransactionActive();
        }
    }

    private final HikariDataSource pool = new HikariDataSource();
    private final List<String> sent = new ArrayList<>();
    private final Database database = Database.builder(new SpringProvider(pool))
            .listener(event -> sent.add(event.sql()))
            .build();
    private final Books books = new MovedMapperTest_BooksImpl(database);

    @BeforeEach
    void createTables() {
        pool.setJdbcUrl("jdbc:h2:mem:moved");
        pool.setAutoCommit(false);
        pool.setMaximumPoolSize(1);
        database.withConnection(connection -> connection.createStatement().execute("""
                CREATE TABLE author AS SELECT 1 AS id, 'Austen' AS name;
                CREATE TABLE book (id INT, shorttitle VARCHAR, descr VARCHAR, authorid INT);
                INSERT INTO book VALUES (1, 'Emma', NULL, 1)"""));
        sent.clear();
    }

    @AfterEach
    void closePool() {
        pool.close();
    }

    @Test
    void aBeanIsReadWithAnnotationsAlone() {
        assertThat(books.find(1))
                .extracting("shortTitle", "description", "author.name", "copies", "reviews")
                .containsExactly("Emma", null, "Austen", 0, List.of());
        assertThat(books.find(2)).isNull();
    }

    @Test
    void aTransactionAwareProxyJoinsSpringsTransaction() {
        DataSource wrapped = new DelegatingDataSource(new TransactionAwareDataSourceProxy(pool));
        Books proxied = new MovedMapperTest_BooksImpl(Database.of(wrapped));

        proxied.rename(Map.of("id", 1, "title", "Persuasion"));
        new TransactionTemplate(new DataSourceTransactionManager(pool)).executeWithoutResult(status -> {
            proxied.rename(Map.of("id", 1, "title", "Sanditon"));
            status.setRollbackOnly();
        });

        assertThat(books.find(1).shortTitle).isEqualTo("Persuasion");
    }

    @Test
    void aTransactionAwareProxyCommitsBesideAnotherDataSourcesTransaction() {
        Books proxied = new MovedMapperTest_BooksImpl(Database.of(new TransactionAwareDataSourceProxy(pool)));

        new TransactionTemplate(new DataSourceTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:")))
                .executeWithoutResult(status -> proxied.rename(Map.of("id", 1, "title", "Sanditon")));

        assertThat(books.find(1).shortTitle).isEqualTo("Sanditon");
    }

    @Test
    void aWriteIsCommittedUnlessSpringHasATransaction() {
        books.rename(Map.of("id", 1, "title", "Persuasion"));
        new TransactionTemplate(new DataSourceTransactionManager(pool)).executeWithoutResult(status -> {
            books.rename(Map.of("id", 1, "title", "Sanditon"));
            assertThat(books.find(1).shortTitle).isEqualTo("Sanditon");
            status.setRollbackOnly();
        });

        assertThat(books.find(1).shortTitle).isEqualTo("Persuasion");
        assertThat(sent).last().asString().startsWith("SELECT b.shortTitle FROM");
    }
}
