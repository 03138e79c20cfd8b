package dev.twinstar.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.runtime.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** An empty database for one test, which records what is sent to it. A connection left open fails the test. */
public final class TestDb implements AutoCloseable {
    private static final AtomicInteger NUMBER = new AtomicInteger();

    private final Db db;
    private final Server server;
    private final String url;
    private final String name;
    private final Path folder;
    private final Connection own;
    private final Wrapper wrapper;
    private final List<Connection> lent = new CopyOnWriteArrayList<>();
    private final List<String> sent = new CopyOnWriteArrayList<>();

    TestDb(Db db, Server server, boolean lazy) throws IOException, SQLException {
        this(db, server, lazy, System.getProperty("wrapper", "none"));
    }

    private TestDb(Db db, Server server, boolean lazy, String wrapperName) throws IOException, SQLException {
        wrapper = Wrapper.named(wrapperName);
        this.db = db;
        this.server = server;
        name = "test" + NUMBER.incrementAndGet();
        folder = Files.createTempDirectory("twinstar-");
        if (server != null) {
            try (Connection admin = DriverManager.getConnection(server.url(""));
                    Statement statement = admin.createStatement()) {
                statement.execute("CREATE SCHEMA " + name);
            }
        }
        url = switch (db) {
            case H2 -> "jdbc:h2:mem:" + name + (lazy ? ";LAZY_QUERY_EXECUTION=TRUE" : "");
            case SQLITE -> "jdbc:sqlite:" + folder.resolve(name) + "?foreign_keys=on&synchronous=off";
            case DUCKDB -> "jdbc:duckdb:memory:" + name + (lazy ? ";jdbc_stream_results=true" : "");
            // Readers do not wait for writers, and a SELECT needs no FROM, as on the other databases.
            case HSQLDB -> "jdbc:hsqldb:mem:" + name + ";shutdown=true;hsqldb.tx=mvcc;sql.syntax_pgs=true";
            default -> server.url(name);
        };
        own = DriverManager.getConnection(url);
        if (db == Db.DUCKDB) {
            run("CREATE SEQUENCE ids");
        }
    }

    /** Another empty database of the same kind. */
    public TestDb another() throws IOException, SQLException {
        return new TestDb(db, server, false);
    }

    /** Another empty database of the same kind, whose connections go through the {@link Wrapper} of that name. */
    public TestDb through(String wrapperName) throws IOException, SQLException {
        return new TestDb(db, server, false, wrapperName);
    }

    public Db kind() {
        return db;
    }

    /** Writes the schema to a file with the server's own tool. */
    public Path dump(Path file, boolean data) throws IOException, InterruptedException {
        server.dump(name, file, data);
        return file;
    }

    public String url() {
        return url;
    }

    public Connection connect() throws SQLException {
        return connect("");
    }

    private Connection connect(String settings) throws SQLException {
        Connection connection = wrapper.connect(url + settings);
        lent.add(connection);
        return connection;
    }

    /** A data source that records the text that the driver is asked to prepare. */
    public DataSource dataSource() {
        return dataSource("");
    }

    /** The same, with settings appended to the URL. */
    public DataSource dataSource(String settings) {
        return Proxies.dataSource(() ->
                Proxies.around(Connection.class, connect(settings), (method, arguments, call) -> {
                    if (method.equals("prepareStatement") || method.equals("prepareCall")) {
                        sent.add((String) arguments[0]);
                    }
                    return call.proceed();
                }));
    }

    public Database database() {
        return Database.of(dataSource());
    }

    public List<String> sent() {
        return sent;
    }

    public int openConnections() {
        int open = 0;
        for (Connection connection : lent) {
            try {
                open += connection.isClosed() ? 0 : 1;
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
        return open;
    }

    public String lastSent() {
        return sent.get(sent.size() - 1);
    }

    /** Runs statements by plain JDBC, with types such as {@code {uuid}} spelt for this database. */
    public void run(String... statements) {
        try (Statement statement = own.createStatement()) {
            for (String sql : statements) {
                statement.execute(db.withTypes(sql));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The rows of a query by plain JDBC, each as its columns' text joined by bars. */
    public List<String> rows(String sql) {
        try (Statement statement = own.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (results.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
                    row.add(results.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        int leaked = openConnections();
        for (Connection connection : lent) {
            connection.close();
        }
        wrapper.close();
        own.close();
        Server.delete(folder);
        assertThat(leaked).as("connections left open").isZero();
    }
}
