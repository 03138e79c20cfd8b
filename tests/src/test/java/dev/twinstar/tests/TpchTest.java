package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.TpchData;
import dev.twinstar.tests.support.TpchRules;
import dev.twinstar.tests.support.TpchRulesImpl;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The 22 queries of TPC-H give the same rows in the same order as rules as they do in SQL on DuckDB. The SQL is read from
 * the generator's jar. {@code -Dtpch=0.1} chooses a larger scale.
 */
class TpchTest {
    /** DuckDB gives means and ratios as doubles, which may be off by this fraction. All else must be exact. */
    private static final double TOLERANCE = 1e-12;

    private static final Pattern LIMIT = Pattern.compile("LIMIT\\s+(\\d+)");
    private static final Map<Class<?>, String> TYPES = Map.of(
            long.class,
            "BIGINT",
            int.class,
            "INTEGER",
            String.class,
            "VARCHAR",
            LocalDate.class,
            "DATE",
            BigDecimal.class,
            "DECIMAL(15, 2)");

    private static TpchData data;
    private static DuckDBConnection duckDb;

    /** {@code sortedBy} has the indexes of the columns in the ORDER BY. {@code changes} replaces values in the SQL. */
    record Question(int number, Supplier<Object> rule, List<Integer> sortedBy, Map<String, String> changes) {
        Question(int number, Supplier<Object> rule, Integer... sortedBy) {
            this(number, rule, List.of(sortedBy), Map.of());
        }

        Question with(Map<String, String> values) {
            return new Question(number, rule, sortedBy, values);
        }

        String sql() throws IOException {
            try (InputStream in = TpchTest.class.getResourceAsStream("/io/trino/tpch/queries/q" + number + ".sql")) {
                String sql = new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("--.*", "");
                for (Map.Entry<String, String> change : changes.entrySet()) {
                    assertThat(sql).contains(change.getKey());
                    sql = sql.replace(change.getKey(), change.getValue());
                }
                return sql;
            }
        }

        @Override
        public String toString() {
            return "query " + number;
        }
    }

    /** Values are changed where the standard ones, at a small scale, leave a part of the query with nothing to do. */
    static Stream<Question> questions() {
        TpchRules rules = new TpchRulesImpl();
        TpchData.Part part = data.parts().get(0);
        String country = "UNITED STATES";
        return Stream.of(
                new Question(1, () -> rules.query1(data, LocalDate.of(1998, 9, 2)), 0, 1),
                new Question(2, () -> rules.query2(data), 0, 2, 1, 3),
                new Question(3, () -> rules.query3(data, "BUILDING", LocalDate.of(1995, 3, 15)), 1, 2),
                new Question(4, () -> rules.query4(data), 0),
                new Question(5, () -> rules.query5(data), 1),
                new Question(6, () -> rules.query6(data)),
                new Question(7, () -> rules.query7(data), 0, 1, 2),
                new Question(8, () -> rules.query8(data, country), 0).with(Map.of("BRAZIL", country)),
                new Question(9, () -> rules.query9(data, "green"), 0, 1),
                new Question(10, () -> rules.query10(data), 2),
                new Question(11, () -> rules.query11(data), 1),
                new Question(12, () -> rules.query12(data), 0),
                new Question(13, () -> rules.query13(data), 1, 0),
                new Question(14, () -> rules.query14(data)),
                new Question(15, () -> rules.query15(data), 0),
                new Question(
                                16,
                                () -> rules.query16(data, Set.of(3, 9, 14, 19, 23, 36, 45, 49), ".*ly.*deposits.*"),
                                3,
                                0,
                                1,
                                2)
                        .with(Map.of("Customer%Complaints", "ly%deposits")),
                new Question(17, () -> rules.query17(data, part.brand(), part.container()))
                        .with(Map.of("Brand#23", part.brand(), "MED BOX", part.container())),
                new Question(18, () -> rules.query18(data, 230), 4, 3).with(Map.of("300", "230")),
                new Question(19, () -> rules.query19(data)),
                new Question(20, () -> rules.query20(data, country), 0).with(Map.of("CANADA", country)),
                new Question(21, () -> rules.query21(data, country), 1, 0).with(Map.of("SAUDI ARABIA", country)),
                new Question(22, () -> rules.query22(data, Set.of("13", "17", "18", "23", "29", "30", "31")), 0));
    }

    @BeforeAll
    static void load() throws SQLException, ReflectiveOperationException {
        data = TpchData.generate(Double.parseDouble(System.getProperty("tpch", "0.01")));
        duckDb = DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);
        load("lineitem", "l_", data.lineItems());
        load("orders", "o_", data.orders());
        load("customer", "c_", data.customers());
        load("part", "p_", data.parts());
        load("partsupp", "ps_", data.partSupps());
        load("supplier", "s_", data.suppliers());
        load("nation", "n_", data.nations());
        load("region", "r_", data.regions());
    }

    /** The JVM goes on to other tests, which need the memory. */
    @AfterAll
    static void release() throws SQLException {
        data = null;
        duckDb.close();
    }

    /**
     * SQL leaves the order of ties open, and which of them a limit keeps. So DuckDB is asked without the limit, and each
     * of the rule's rows must be a different one of those that tie for its place.
     */
    @ParameterizedTest
    @MethodSource("questions")
    void theRuleAgreesWithDuckDb(Question question) throws Exception {
        Matcher limit = LIMIT.matcher(question.sql());
        int most = limit.find() ? Integer.parseInt(limit.group(1)) : Integer.MAX_VALUE;
        List<List<Object>> expected = ask(limit.replaceAll(""));

        List<List<Object>> actual = rowsOf(question.rule().get());

        assertThat(actual).isNotEmpty().hasSize(Math.min(most, expected.size()));
        List<List<Object>> unused = new ArrayList<>(expected);
        for (int place = 0; place < actual.size(); place++) {
            List<Object> row = actual.get(place);
            List<Object> wanted = expected.get(place);
            List<Object> match = unused.stream()
                    .takeWhile(tie -> question.sortedBy().stream()
                            .allMatch(key -> tie.get(key).equals(wanted.get(key))))
                    .filter(tie -> isSameRow(row, tie))
                    .findFirst()
                    .orElse(null);
            assertThat(match)
                    .as("row %d is %s, where DuckDB has %s", place, row, wanted)
                    .isNotNull();
            unused.remove(match);
        }
    }

    private static boolean isSameRow(List<Object> ours, List<Object> theirs) {
        return ours.size() == theirs.size()
                && IntStream.range(0, ours.size()).allMatch(i -> isSame(ours.get(i), theirs.get(i)));
    }

    private static boolean isSame(Object ours, Object theirs) {
        if (ours instanceof Number number && theirs instanceof Double rounded) {
            return Math.abs(number.doubleValue() - rounded) <= TOLERANCE * Math.abs(rounded);
        }
        return (ours instanceof Number && theirs instanceof Number)
                ? new BigDecimal(ours.toString()).compareTo(new BigDecimal(theirs.toString())) == 0
                : ours.equals(theirs);
    }

    private static List<List<Object>> rowsOf(Object result) throws ReflectiveOperationException {
        if (!(result instanceof List<?> records)) {
            return List.of(List.of(result));
        }
        List<List<Object>> rows = new ArrayList<>();
        for (Object record : records) {
            List<Object> row = new ArrayList<>();
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                row.add(component.getAccessor().invoke(record));
            }
            rows.add(row);
        }
        return rows;
    }

    /** The rows of a script's last statement. Query 15 makes a view first. */
    private static List<List<Object>> ask(String script) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(script);
            ResultSet results = statement.getResultSet();
            List<List<Object>> rows = new ArrayList<>();
            while (results.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    row.add(results.getObject(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** It uses the driver alone, so that DuckDB's answers owe nothing to Twinstar. */
    private static void load(String table, String prefix, List<? extends Record> records)
            throws SQLException, ReflectiveOperationException {
        RecordComponent[] columns = records.get(0).getClass().getRecordComponents();
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(Arrays.stream(columns)
                    .map(column -> prefix + column.getName() + " " + TYPES.get(column.getType()))
                    .collect(Collectors.joining(", ", "CREATE TABLE " + table + " (", ")")));
        }
        try (DuckDBAppender appender = duckDb.createAppender(DuckDBConnection.DEFAULT_SCHEMA, table)) {
            for (Record record : records) {
                appender.beginRow();
                for (RecordComponent column : columns) {
                    append(appender, column.getAccessor().invoke(record));
                }
                appender.endRow();
            }
        }
    }

    private static void append(DuckDBAppender appender, Object value) throws SQLException {
        if (value instanceof Long key) {
            appender.append(key.longValue());
        } else if (value instanceof Integer number) {
            appender.append(number.intValue());
        } else if (value instanceof BigDecimal amount) {
            appender.append(amount);
        } else if (value instanceof LocalDate date) {
            appender.append(date);
        } else {
            appender.append((String) value);
        }
    }
}
