package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.When;
import dev.twinstar.runtime.ConnectionProvider;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** What Twinstar asks of a framework that has a transaction open. */
class ConnectionProviderTest {
    record Item(int n) {}

    @Queries
    interface Items {
        @Query("SELECT count(*) FROM item")
        long count();

        @Batch("INSERT INTO item (**) VALUES (:**)")
        void add(Stream<Item> items);

        @When(success = "done")
        default void idle() {}

        default void done() {}
    }

    private final List<String> asked = new ArrayList<>();
    private int secondsLeft = 600;
    private Connection connection;
    private Items items;

    @BeforeEach
    void begin(TestDb db) throws SQLException {
        db.run("CREATE TABLE item (n INT PRIMARY KEY)");
        connection = db.connect();
        connection.setAutoCommit(false);
        items = new ConnectionProviderTest_ItemsImpl(Database.of(new ConnectionProvider() {
            @Override
            public Connection acquire() {
                asked.add("acquire");
                return connection;
            }

            @Override
            public void release(Connection released) {
                asked.add("release");
            }

            @Override
            public void beforeCommit(Runnable check) {
                asked.add("beforeCommit");
            }

            @Override
            public boolean afterCommit(Runnable action) {
                return asked.add("afterCommit");
            }

            @Override
            public int secondsLeft() {
                asked.add("secondsLeft");
                return secondsLeft;
            }
        }));
    }

    @AfterEach
    void end() throws SQLException {
        connection.close();
    }

    @OnDatabases(Db.H2)
    void aQueryAsksForItsTimeLimitOnce() {
        assertThat(items.count()).isZero();

        assertThat(asked).containsExactly("acquire", "beforeCommit", "secondsLeft", "release");
    }

    @OnDatabases(Db.H2)
    void aSuccessHandlerTakesTheConnectionOnce() {
        items.idle();

        assertThat(asked).containsExactly("acquire", "beforeCommit", "release", "afterCommit");
    }

    @OnDatabases(Db.POSTGRESQL)
    void aCopyGetsOnlyTheTimeThatIsLeftWhenItIsSent(TestDb db) throws SQLException {
        try (Connection rival = db.connect();
                Statement rivals = rival.createStatement();
                Statement own = connection.createStatement()) {
            rival.setAutoCommit(false);
            rivals.execute("INSERT INTO item VALUES (250)");
            // This ends the wait, with another message, if the COPY is not cancelled.
            own.execute("SET lock_timeout = '20s'");
            Stream<Item> slowlyMade = IntStream.range(0, 300).mapToObj(n -> {
                secondsLeft = n < 299 ? 600 : 1;
                return new Item(n);
            });

            assertThatThrownBy(() -> items.add(slowlyMade))
                    .isInstanceOf(QueryTimeoutException.class)
                    .hasMessageContainingAll("COPY item", "due to user request");
        }
    }
}
