package dev.twinstar.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.twinstar.Batch;
import dev.twinstar.Column;
import dev.twinstar.Dialect;
import dev.twinstar.Id;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.Update;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CassandraTest {
    enum Level {
        INFO,
        ALARM
    }

    record Place(String streetName, int floor, Optional<String> note) {}

    record Event(
            @Id String source,
            @Id int seq,
            Level level,
            String text,
            Place place,
            Set<String> tags,
            Map<String, Long> counts) {}

    record Kinds(
            @Id UUID id,
            byte tiny,
            short small,
            long big,
            BigInteger huge,
            BigDecimal exact,
            float single,
            double real,
            boolean flag,
            Instant at,
            LocalDateTime local,
            LocalDate day,
            LocalTime clock,
            String host,
            List<Place> route,
            Map<Level, List<Integer>> series,
            List<Set<String>> groups,
            List<Float> direction,
            @Column("order") Integer rank) {}

    record Owned(@Id int team, @Id int member, String coach) {}

    record Move(int id, int part, int step, List<Integer> steps) {
        Move(int id, int part, int step) {
            this(id, part, step, List.of(step));
        }
    }

    record Alarms(String owner, long count) {}

    record Owner(String source, String owner) {}

    @Queries(dialect = Dialect.CQL)
    interface Events {
        @Update("INSERT INTO event (**) VALUES (:**)")
        void add(Event event);

        @Query("SELECT ** FROM event WHERE source = :source")
        Stream<Event> from(String source);

        @Update("UPDATE event SET ** = :** WHERE source = :source AND seq = :seq IF text = :expected")
        boolean replace(Event event, String expected);

        @Batch("INSERT INTO event (**) VALUES (:**)")
        void addAll(Stream<Event> events);

        @Batch("INSERT INTO event (**) VALUES (:**) IF NOT EXISTS")
        int addNew(List<Event> events);

        @Batch("UPDATE trail SET steps = steps + :steps, last = :step WHERE id = :id AND part = :part")
        void append(List<Move> moves);

        @Batch("UPDATE shared_trail SET steps = steps + :steps, last = :step WHERE id = :id AND part = :part")
        void appendShared(List<Move> moves);

        @Batch("INSERT INTO owned (**) VALUES (:**)")
        void own(List<Owned> members);

        @Query("SELECT ** FROM event WHERE source = ? AND seq IN (?) /* not :this, nor ** */ LIMIT 5")
        List<Event> some(String source, List<Integer> seqs);

        @Query("SELECT ** FROM ${table} WHERE source = :source [[ AND seq > :after ]] ORDER BY ${sort}")
        List<Event> browse(String table, String source, Optional<Integer> after, Sort<Event> sort);

        @Update(
                "UPDATE event SET counts['a:b'] = :n, tags = tags + {'b'}, place = :place, text = $$it's :x$$ WHERE source = :source AND seq = 1")
        void move(String source, Place place, long n);

        @Query("SELECT count(*) FROM event WHERE source = :source")
        int size(String source);

        @Query(value = "SELECT ** FROM event WHERE source = :source AND seq = 1", timeout = 1)
        Optional<Event> first(String source);

        @Update("${text}")
        boolean run(Sql text);

        @Update("INSERT INTO changing (id, v) VALUES (1, :v) // a comment at the end")
        void change(Object v);

        @Query("SELECT v FROM changing")
        long changed();

        @Query("UPDATE event SET text = 'mine' WHERE source = :source AND seq = 1 IF text = 'free'")
        Map<String, Object> claim(String source);

        @Update("INSERT INTO kinds (**) VALUES (:**)")
        void put(Kinds kinds);

        @Query("SELECT ** FROM kinds WHERE id = :id")
        Kinds get(UUID id);

        @Update("UPDATE kinds SET bytes = :bytes, small = :small WHERE id = :id")
        void patch(UUID id, byte[] bytes, long small);

        @Query("SELECT bytes FROM kinds WHERE id = :id")
        byte[] bytes(UUID id);

        @Query("SELECT ** FROM owned WHERE team = 1 AND member > :least")
        List<Owned> members(int least);

        @Query("SELECT ** FROM owned WHERE team = 1")
        List<Owned> team();

        @Query("SELECT ** FROM owned")
        List<Owned> teams();

        @Rule("[from :> source=?s level=ALARM]; [owners :> ?s ?owner]; [count :> ?count]")
        List<Alarms> alarms(String source, List<Owner> owners);

        record Board(int size, List<Alarms> alarms) {}

        @Parallel
        Board board(String source, List<Owner> owners);
    }

    private static final String ALL = "source, seq, level, text, place, tags, counts";
    private static final List<String> prepared = new CopyOnWriteArrayList<>();
    private static final List<String> sent = new CopyOnWriteArrayList<>();
    private static final AtomicInteger underWay = new AtomicInteger();
    private static final AtomicInteger mostUnderWay = new AtomicInteger();
    private static Node node;
    private static CqlSession session;
    private static Events events;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        node = new Node(folder);
        String columns =
                " (source text, seq int, level text, text text, place frozen<place>, tags set<text>, counts map<text, bigint>, PRIMARY KEY (source, seq))";
        node.run(
                "CREATE TYPE place (street_name text, floor int, note text)",
                "CREATE TABLE event" + columns,
                "CREATE TABLE archive" + columns,
                "CREATE TABLE trail (id int, part int, steps list<int>, last int, PRIMARY KEY (id, part))",
                "CREATE TABLE shared_trail (id int, part int, steps list<int> STATIC, last int, PRIMARY KEY (id, part))",
                "CREATE TABLE owned (team int, member int, coach text STATIC, PRIMARY KEY (team, member))",
                """
                CREATE TABLE kinds (id uuid PRIMARY KEY, tiny tinyint, small smallint, big bigint, huge varint, exact decimal, single float,
                  real double, flag boolean, at timestamp, local timestamp, day date, clock time, host inet, route list<frozen<place>>,
                  series map<text, frozen<list<int>>>, groups list<frozen<set<text>>>, direction vector<float, 2>, "order" int, bytes blob)""");
        session = (CqlSession) Proxy.newProxyInstance(
                CqlSession.class.getClassLoader(), new Class<?>[] {CqlSession.class}, CassandraTest::watch);
        events = new CassandraTest_EventsImpl(CassandraEngine.of(session));
    }

    /** Notes what the real session is given. */
    private static Object watch(Object proxy, java.lang.reflect.Method method, Object[] arguments) throws Throwable {
        if (arguments != null && arguments[0] instanceof BoundStatement bound) {
            sent.add(bound.getPreparedStatement().getQuery());
        }
        try {
            Object result = method.invoke(node.session, arguments);
            if (result instanceof PreparedStatement statement) {
                prepared.add(statement.getQuery());
            } else if (result instanceof CompletionStage<?> write) {
                mostUnderWay.accumulateAndGet(underWay.incrementAndGet(), Math::max);
                return write.whenComplete((done, failure) -> underWay.decrementAndGet());
            }
            return result;
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @BeforeEach
    void forget() {
        sent.clear();
        prepared.clear();
    }

    private static Event event(String source, int seq) {
        return new Event(
                source,
                seq,
                seq % 2 == 0 ? Level.ALARM : Level.INFO,
                "text " + seq,
                new Place("High St", seq, Optional.empty()),
                Set.of("a", "b"),
                Map.of("n", 1L));
    }

    @Test
    void theMarkerWritesAndReadsARecordAndIsPreparedOnce() {
        Event bare = new Event("marker", 2, null, null, null, Set.of(), Map.of());
        events.add(event("marker", 1));
        events.add(bare);

        assertThat(events.from("marker")).containsExactly(event("marker", 1), bare);
        assertThat(sent)
                .containsOnly(
                        "INSERT INTO event (" + ALL + ") VALUES (?, ?, ?, ?, ?, ?, ?)",
                        "SELECT " + ALL + " FROM event WHERE source = ?");
        assertThat(prepared).doesNotHaveDuplicates();
    }

    @Test
    void aCallerFetchesWhatItReadsOrElseTheFirstColumn() {
        events.addAll(Stream.of(event("narrow", 1), event("narrow", 2), event("narrow", 3)));
        sent.clear();

        assertThat(events.some("narrow", List.of(1, 3)).stream()
                        .map(event -> event.place().floor())
                        .toList())
                .containsExactly(1, 3);
        assertThat(events.from("narrow").count()).isEqualTo(3);
        assertThat(sent)
                .containsExactly(
                        "SELECT place FROM event WHERE source = ? AND seq IN ? /* not :this, nor ** */ LIMIT 5",
                        "SELECT source FROM event WHERE source = ?");
        assertThat(events.some("narrow", List.of())).isEmpty();
    }

    @Test
    void narrowingToAStaticColumnKeepsEveryRow() {
        node.run(
                "INSERT INTO owned (team, member, coach) VALUES (1, 1, 'Kim')",
                "INSERT INTO owned (team, member) VALUES (1, 2)",
                "INSERT INTO owned (team, coach) VALUES (2, 'Lee')");

        assertThat(events.team().stream().map(Owned::coach).toList()).containsExactly("Kim", "Kim");
        assertThat(events.teams().stream().map(Owned::coach).toList()).containsExactlyInAnyOrder("Kim", "Kim", "Lee");
        assertThat(events.teams().stream().map(Owned::team).toList()).containsExactlyInAnyOrder(1, 1, 2);
        assertThat(events.members(1).stream().map(Owned::coach).toList()).containsExactly("Kim");
    }

    @Test
    void namesFiltersAndOrderCanWaitForRunTime() {
        node.run(
                "INSERT INTO archive (source, seq) VALUES ('old', 1)",
                "INSERT INTO archive (source, seq) VALUES ('old', 2)",
                "INSERT INTO archive (source, seq) VALUES ('old', 3)");

        assertThat(events.browse("Archive", "old", Optional.of(1), Sort.parse("-seq")).stream()
                        .map(Event::seq)
                        .toList())
                .containsExactly(3, 2);
        assertThat(sent)
                .singleElement()
                .asString()
                .isEqualToNormalizingWhitespace(
                        "SELECT seq FROM \"archive\" WHERE source = ? AND seq > ? ORDER BY seq DESC");
        assertThatThrownBy(() -> events.browse("event\" WHERE 1 = 1 --", "old", Optional.empty(), Sort.parse("seq")))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("FROM \"event\"\" WHERE 1 = 1 --\"");
    }

    @Test
    void literalsAndCollectionsAreLexedAsCql() {
        events.add(event("move", 1));
        events.move("move", new Place("Low St", 0, Optional.of("back")), 7);

        assertThat(events.first("move"))
                .contains(new Event(
                        "move",
                        1,
                        Level.INFO,
                        "it's :x",
                        new Place("Low St", 0, Optional.of("back")),
                        Set.of("a", "b"),
                        Map.of("n", 1L, "a:b", 7L)));
    }

    @Test
    void everyTypeComesBackAndIsStoredAsDocumented() {
        UUID id = new UUID(1, 2);
        Kinds kinds = new Kinds(
                id,
                (byte) -3,
                (short) 300,
                1L << 40,
                BigInteger.TEN.pow(30),
                new BigDecimal("1.50"),
                0.1f,
                0.1,
                true,
                Instant.parse("2026-03-29T01:30:00.123Z"),
                LocalDateTime.parse("2026-03-29T02:30:00"),
                LocalDate.of(1500, 1, 2),
                LocalTime.parse("23:59:59.999999999"),
                "192.0.2.1",
                List.of(new Place("A", 1, Optional.empty())),
                Map.of(Level.ALARM, List.of(2, 1)),
                List.of(Set.of("x"), Set.of()),
                List.of(0.5f, 1f),
                null);
        events.put(kinds);

        assertThat(events.get(id)).isEqualTo(kinds);
        assertThat(node.session
                        .execute("SELECT JSON local, route, series FROM kinds")
                        .one()
                        .getString(0))
                .isEqualTo("""
                {"local": "2026-03-29 02:30:00.000Z", "route": [{"street_name": "A", "floor": 1, "note": null}], "series": {"ALARM": [2, 1]}}""");
        events.patch(id, new byte[] {1, 2}, 5);
        assertThat(events.bytes(id)).containsExactly(1, 2);
        assertThatThrownBy(() -> events.patch(id, null, 70_000))
                .isExactlyInstanceOf(DatabaseException.class)
                .hasMessageContaining("cannot bind small, which is smallint");
        assertThatThrownBy(() -> events.get(new UUID(0, 0))).isInstanceOf(NoRowException.class);
    }

    @Test
    void aChangeOfTheSchemaIsNoticedAndNumbersKeepTheirValue() {
        for (String type : List.of("int", "float", "varint")) {
            node.run("DROP TABLE IF EXISTS changing", "CREATE TABLE changing (id int PRIMARY KEY, v " + type + ")");
            events.change(1 << 30);
            assertThat(events.changed()).as(type).isEqualTo(1 << 30);
        }
        events.change(0x1p62);

        assertThat(events.changed()).isEqualTo(1L << 62);
        assertThat(node.session
                        .execute("SELECT writetime(v) FROM changing")
                        .one()
                        .getLong(0))
                .isGreaterThan(1_000_000_000_000_000L);
        assertThatThrownBy(() -> events.change(LocalDate.MAX)).hasMessageContaining("is out of range");
    }

    @Test
    void aConditionalWriteSaysWhetherItWasApplied() {
        assertThat(events.addNew(List.of(event("if", 1), event("if", 2)))).isEqualTo(2);
        assertThat(events.addNew(List.of(event("if", 2), event("if", 3)))).isEqualTo(1);
        assertThat(events.replace(event("if", 1), "other")).isFalse();
        assertThat(events.replace(event("if", 1), "text 1")).isTrue();
        assertThat(events.claim("if")).isEqualTo(Map.of("[applied]", false, "text", "text 1"));
        assertThat(events.run(Sql.of("DELETE FROM event WHERE source = 'if' AND seq = 9 IF EXISTS")))
                .isFalse();
        assertThatThrownBy(() -> events.run(Sql.of("DELETE FROM event WHERE source = 'if'")))
                .hasMessageContaining("the write is done, but the engine does not say");
    }

    @Test
    void aBatchIsBoundedAndAStreamCrossesPages() {
        mostUnderWay.set(0);
        new CassandraTest_EventsImpl(CassandraEngine.of(session).withConcurrency(8))
                .addAll(IntStream.range(0, 11_000).mapToObj(seq -> event("pages", seq)));

        assertThat(mostUnderWay.get()).isBetween(2, 8);
        assertThat(underWay).hasValue(0);
        assertThat(events.from("pages").map(Event::seq).toList())
                .isEqualTo(IntStream.range(0, 11_000).boxed().toList());
    }

    @Test
    void conditionalWritesGoOneAtATime() {
        mostUnderWay.set(0);

        assertThat(events.addNew(IntStream.range(0, 200)
                        .mapToObj(seq -> event("paxos", seq % 150))
                        .toList()))
                .isEqualTo(150);
        assertThat(mostUnderWay).hasValue(1);
    }

    /** An engine whose second write reaches the driver late, as one that is retried does. */
    private static Events withOneLateWrite() {
        AtomicInteger writes = new AtomicInteger();
        Executor later = CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS);
        return new CassandraTest_EventsImpl(CassandraEngine.of((CqlSession) Proxy.newProxyInstance(
                CqlSession.class.getClassLoader(),
                new Class<?>[] {CqlSession.class},
                (proxy, method, arguments) -> method.getName().equals("executeAsync") && writes.incrementAndGet() == 2
                        ? CompletableFuture.supplyAsync(() -> (BoundStatement) arguments[0], later)
                                .thenCompose(node.session::executeAsync)
                        : watch(proxy, method, arguments))));
    }

    @Test
    void aLateWriteDoesNotChangeWhatABatchStores() {
        withOneLateWrite().append(List.of(new Move(1, 1, 1), new Move(1, 1, 2), new Move(1, 2, 9), new Move(1, 1, 3)));
        withOneLateWrite().appendShared(List.of(new Move(1, 1, 1), new Move(1, 2, 2), new Move(1, 3, 3)));
        withOneLateWrite().own(List.of(new Owned(7, 1, "Ann"), new Owned(7, 2, "Bo"), new Owned(7, 3, "Cy")));
        String coach = stored("coach FROM owned WHERE team = 7");
        node.run("DELETE FROM owned WHERE team = 7");

        assertThat(List.of(stored("steps, last FROM trail"), stored("steps FROM shared_trail"), coach))
                .containsExactly(
                        "{\"steps\": [1, 2, 3], \"last\": 3}", "{\"steps\": [1, 2, 3]}", "{\"coach\": \"Cy\"}");
    }

    private static String stored(String selection) {
        return node.session.execute("SELECT JSON " + selection).one().getString(0);
    }

    @Test
    void aStreamThatCatchesAFailureCannotHideIt() {
        List<RuntimeException> caught = new ArrayList<>();
        Stream<Event> lenient = Stream.of(event("", 1), event("hidden", 2), event("hidden", 3))
                .mapMulti((event, out) -> {
                    try {
                        out.accept(event);
                    } catch (RuntimeException e) {
                        caught.add(e);
                    }
                });

        assertThatThrownBy(() ->
                        new CassandraTest_EventsImpl(CassandraEngine.of(session).withConcurrency(1)).addAll(lenient))
                .hasMessageContaining("Key may not be empty");
        assertThat(caught).isNotEmpty();
        assertThat(events.size("hidden")).isZero();
    }

    @Test
    void aFailedBatchSaysThatSomeWritesMayHaveLanded() {
        assertThatThrownBy(() -> events.addAll(Stream.of(event("part", 1), event("", 2))))
                .isExactlyInstanceOf(DatabaseException.class)
                .hasMessageStartingWith(
                        "Events.addAll: the batch failed, and some of its writes may have landed: Key may not be empty");
        assertThat(events.size("part")).isEqualTo(1);
    }

    @Test
    void aPlanAndARule() {
        events.addAll(IntStream.range(0, 5).mapToObj(seq -> event("rule", seq)));

        assertThat(events.board("rule", List.of(new Owner("rule", "ops"))))
                .isEqualTo(new Events.Board(5, List.of(new Alarms("ops", 3))));
        assertThat(sent).contains("SELECT source, level FROM event WHERE source = ?");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aFrozenOrStoppedNodeGivesAClearError() throws Exception {
        Runnable read = () -> assertThat(events.first("none")).isEmpty();
        read.run();
        events.addAll(IntStream.range(0, 5001).mapToObj(seq -> event("cut", seq)));
        Stream<Event> halfRead = events.from("cut");
        node.signal("STOP");
        assertThatThrownBy(read::run)
                .isInstanceOf(QueryTimeoutException.class)
                .hasMessageContaining("Events.first: Query timed out after PT1S");
        node.signal("CONT");
        node.stop();

        assertThatThrownBy(halfRead::toList)
                .isInstanceOf(DatabaseException.class)
                .hasMessageStartingWith("Events.from: ");
        assertThatThrownBy(read::run)
                .isInstanceOf(DatabaseException.class)
                .hasMessageStartingWith("Events.first: Cassandra cannot be reached");
    }
}
