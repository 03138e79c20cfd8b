package dev.twinstar.spark;

import dev.twinstar.runtime.spi.rule.RuleRun;
import dev.twinstar.runtime.spi.rule.RuleText;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One call of a rule, which builds Spark's plan and runs none of it. */
public final class SparkRun {
    /** No variable has this in its name. */
    private static final String RIGHT = "#right";

    private static final String MADE = "#made";
    private static final String ANCHOR = "#anchor";

    private final RuleText text;
    private final SparkSession session;
    private final Map<String, @Nullable Object> parameters = new LinkedHashMap<>();

    /** The session is that of {@code anySource}. */
    public SparkRun(RuleRun run, Dataset<Row> anySource) {
        this.text = run.text();
        this.session = anySource.sparkSession();
    }

    /** Notes a parameter, to name it if it cannot be sent. */
    public void parameter(String name, @Nullable Object value) {
        parameters.put(name, value);
    }

    /** Selects these columns and no others, so that Spark reads no others. */
    public Dataset<Row> scan(Dataset<Row> source, String name, SparkColumn... columns) {
        String whose = text.method() + ": " + name;
        Column[] selected = each(List.of(columns), column -> column.in(source, whose));
        Dataset<Row> rows = source;
        for (SparkColumn column : columns) {
            rows = column.narrowed(rows, whose);
        }
        rows = rows.select(selected);
        for (SparkColumn column : columns) {
            rows = column.required ? rows.where(SparkColumn.called(column.name).isNotNull()) : rows;
        }
        return rows;
    }

    /** One row without columns. */
    public Dataset<Row> one() {
        return session.range(0, 1, 1, 1).select();
    }

    public Dataset<Row> none(SparkColumn... columns) {
        return one().where(functions.lit(false))
                .select(each(
                        List.of(columns),
                        column -> functions.lit(null).cast(column.type.type).as(column.name)));
    }

    private static Column[] each(List<SparkColumn> columns, Function<SparkColumn, Column> expression) {
        return columns.stream().map(expression).toArray(Column[]::new);
    }

    /** The columns, each as {@code expression} gives it, and then the scales of those that hold decimals. */
    private static Column[] withScales(List<SparkColumn> columns, Function<SparkColumn, Column> expression) {
        return Stream.concat(
                        columns.stream().map(column -> expression.apply(column).as(column.name)),
                        scaleNames(columns).stream().map(SparkColumn::called))
                .toArray(Column[]::new);
    }

    private static int[] scaled(List<SparkColumn> columns) {
        return IntStream.range(0, columns.size())
                .filter(i -> DecimalScales.areNeededBy(columns.get(i).type.type))
                .toArray();
    }

    private static List<String> scaleNames(List<SparkColumn> columns) {
        return IntStream.of(scaled(columns))
                .mapToObj(i -> DecimalScales.nameFor(columns.get(i).name))
                .toList();
    }

    private static Column[] asTheyAre(List<SparkColumn> columns, Column... more) {
        return Stream.of(withScales(columns, column -> SparkColumn.called(column.name)), more)
                .flatMap(Stream::of)
                .toArray(Column[]::new);
    }

    private static Column[] forJava(List<SparkColumn> columns) {
        return withScales(columns, column -> column.type.toJava(SparkColumn.called(column.name)));
    }

    /** As {@link #flatMap}, where no column is kept. */
    public Dataset<Row> stage(Dataset<Row> rows, List<SparkColumn> in, List<SparkColumn> out, Stage stage) {
        return flatMap(rows, List.of(), in, out, stage);
    }

    /** Runs a stage that gives at most one row for each. The {@code kept} columns are passed on without Java seeing them. */
    public Dataset<Row> map(
            Dataset<Row> rows, List<SparkColumn> kept, List<SparkColumn> in, List<SparkColumn> out, Stage stage) {
        return run(rows, kept, in, out, stage, false);
    }

    /** As {@link #map}, for a stage that gives any number of rows for each. */
    public Dataset<Row> flatMap(
            Dataset<Row> rows, List<SparkColumn> kept, List<SparkColumn> in, List<SparkColumn> out, Stage stage) {
        return run(rows, kept, in, out, stage, true);
    }

    /** As {@link #map}, but what the stage throws is kept in the column {@code failure}, for {@link #raise}. */
    public Dataset<Row> attempt(
            Dataset<Row> rows,
            List<SparkColumn> kept,
            List<SparkColumn> in,
            List<SparkColumn> out,
            String failure,
            Stage stage) {
        List<SparkColumn> orNull = Stream.concat(
                        out.stream().map(column -> column.type.named(column.name)),
                        Stream.of(SparkType.BYTES.named(failure)))
                .toList();
        return map(rows, kept, in, orNull, new DeferredFailures.Catching(stage, out.size()));
    }

    /** Fails the job if a row has an exception in this column. */
    public Dataset<Row> raise(Dataset<Row> rows, String failure) {
        return rows.where(DeferredFailures.thrown(SparkColumn.called(failure)));
    }

    private Dataset<Row> run(
            Dataset<Row> rows,
            List<SparkColumn> kept,
            List<SparkColumn> in,
            List<SparkColumn> out,
            Stage stage,
            boolean many) {
        StageRunner runner =
                new StageRunner(text, sendable(stage), schemaOf(rows, in, out), scaled(in), scaled(out), many);
        Column made = SparkColumn.called(MADE);
        Dataset<Row> called = DecimalScales.completed(rows)
                .select(asTheyAre(kept, runner.call(forJava(in)).as(MADE)));
        Dataset<Row> each = many
                ? called.select(asTheyAre(kept, functions.explode(made).as(MADE)))
                : called.where(made.isNotNull());
        Stream<Column> values = out.stream()
                .map(column ->
                        column.type.fromJava(runner.field(made, column.name)).as(column.name));
        Stream<Column> scales =
                scaleNames(out).stream().map(scale -> runner.field(made, scale).as(scale));
        return each.select(asTheyAre(kept, Stream.concat(values, scales).toArray(Column[]::new)));
    }

    /** The form in which a stage gives its columns. */
    private static StructType schemaOf(Dataset<Row> rows, List<SparkColumn> in, List<SparkColumn> out) {
        StructType schema = new StructType();
        for (SparkColumn column : out) {
            boolean passedOn = column.type == SparkType.DECIMAL
                    && in.stream().anyMatch(given -> given.name.equals(column.name) && given.type == column.type);
            DataType type = passedOn ? rows.schema().apply(column.name).dataType() : column.type.crossingType();
            schema = schema.add(column.name, type, !column.required);
        }
        for (int i : scaled(out)) {
            schema = schema.add(DecimalScales.nameFor(out.get(i).name), DecimalScales.typeFor(out.get(i).type.type));
        }
        return schema;
    }

    /** Spark would find out only when the job runs, and would not name the parameter. */
    private Stage sendable(Stage stage) {
        IOException failure = failureToSend(stage);
        if (failure == null) {
            return stage;
        }
        String culprit = parameters.entrySet().stream()
                .filter(parameter -> Optional.ofNullable(failureToSend(parameter.getValue()))
                        .filter(own -> Objects.equals(own.getMessage(), failure.getMessage()))
                        .isPresent())
                .map(parameter -> "the parameter " + parameter.getKey())
                .findFirst()
                .orElse("a value that its Java uses");
        throw new IllegalArgumentException(
                text.method() + ": " + culprit + " cannot be sent to executors. Make it Serializable: "
                        + failure.getMessage(),
                failure);
    }

    private static @Nullable IOException failureToSend(@Nullable Object value) {
        try (ObjectOutputStream nowhere = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            nowhere.writeObject(value);
            return null;
        } catch (IOException e) {
            return e;
        }
    }

    /** {@code kind} is Spark's word for it. The keys are then one column each. */
    public Dataset<Row> join(Dataset<Row> left, Dataset<Row> right, String kind, List<SparkColumn> keys) {
        return withKeysMerged(joined(left, right, kind, keys, functions.lit(true)), kind, keys);
    }

    /** A join in which two rows match only if they also pass the stage, which sees columns of both. */
    public Dataset<Row> join(
            Dataset<Row> left,
            Dataset<Row> right,
            String kind,
            List<SparkColumn> keys,
            List<SparkColumn> in,
            Stage stage) {
        // Spark would run a condition that it can state over one side on all the rows of that side, matched or not.
        Column anchors = SparkColumn.called(ANCHOR).plus(SparkColumn.called(ANCHOR + RIGHT));
        Column passes = new StageRunner(text, sendable(stage), new StructType(), scaled(in), new int[0], false)
                .condition(forJava(in), anchors);
        Dataset<Row> joined = joined(
                left.withColumn(ANCHOR, functions.spark_partition_id()),
                right.withColumn(ANCHOR + RIGHT, functions.spark_partition_id()),
                kind,
                keys,
                passes);
        return withKeysMerged(joined.drop(ANCHOR, ANCHOR + RIGHT), kind, keys);
    }

    private static Dataset<Row> withKeysMerged(Dataset<Row> rows, String kind, List<SparkColumn> keys) {
        Dataset<Row> joined = rows;
        for (SparkColumn key : keys) {
            if (kind.equals("full")) {
                joined = joined.withColumn(
                        key.name,
                        functions.coalesce(SparkColumn.called(key.name), SparkColumn.called(key.name + RIGHT)));
            }
            joined = joined.drop(key.name + RIGHT);
        }
        for (String scale : scaleNames(keys)) {
            // Of two equal keys, the one with more places is kept. A side that is only looked up gives the key no
            // value.
            if (kind.equals("inner") || kind.equals("full")) {
                joined = joined.withColumn(
                        scale, functions.greatest(SparkColumn.called(scale), SparkColumn.called(scale + RIGHT)));
            }
            joined = joined.drop(scale + RIGHT);
        }
        return joined;
    }

    /** Keeps the left rows for which no right one has the keys and passes the stage, which sees columns of both. */
    public Dataset<Row> exclude(
            Dataset<Row> left, Dataset<Row> right, List<SparkColumn> keys, List<SparkColumn> in, Stage stage) {
        return join(left, right, "anti", keys, in, stage);
    }

    private Dataset<Row> joined(
            Dataset<Row> left, Dataset<Row> right, String kind, List<SparkColumn> keys, Column condition) {
        for (SparkColumn key : keys) {
            requireCommonType(
                    text,
                    key.name,
                    left.schema().apply(key.name).dataType(),
                    right.schema().apply(key.name).dataType());
        }
        return DecimalScales.completed(left)
                .join(apart(DecimalScales.completed(right), keys), equal(keys).and(condition), kind);
    }

    /** The rows of a method's branches, which have the same columns. */
    @SafeVarargs
    public static Dataset<Row> union(RuleRun run, Dataset<Row> first, Dataset<Row>... more) {
        Dataset<Row> all = first;
        for (Dataset<Row> next : more) {
            for (StructField field : all.schema().fields()) {
                requireCommonType(
                        run.text(),
                        field.name(),
                        field.dataType(),
                        next.schema().apply(field.name()).dataType());
            }
            all = all.union(next);
        }
        return all;
    }

    /** To compare or unite two decimals that together need more than 38 digits, Spark rounds them. */
    private static void requireCommonType(RuleText text, String key, DataType one, DataType other) {
        if (one instanceof ArrayType some && other instanceof ArrayType others) {
            requireCommonType(text, key, some.elementType(), others.elementType());
        } else if (one instanceof DecimalType a
                && other instanceof DecimalType b
                && Math.max(a.scale(), b.scale()) + Math.max(a.precision() - a.scale(), b.precision() - b.scale())
                        > DecimalType.MAX_PRECISION()) {
            throw new IllegalArgumentException(
                    text.method() + ": " + key + " joins a " + a.simpleString() + " to a " + b.simpleString()
                            + ", which Spark cannot compare exactly. Cast a source's column to fewer digits");
        }
    }

    private static Dataset<Row> apart(Dataset<Row> right, List<SparkColumn> keys) {
        Dataset<Row> renamed = right;
        for (SparkColumn key : keys) {
            String scale = DecimalScales.nameFor(key.name);
            renamed = renamed.withColumnRenamed(key.name, key.name + RIGHT).withColumnRenamed(scale, scale + RIGHT);
        }
        return renamed;
    }

    private static Column equal(List<SparkColumn> keys) {
        Column all = functions.lit(true);
        for (SparkColumn key : keys) {
            Column own = SparkColumn.called(key.name);
            Column other = SparkColumn.called(key.name + RIGHT);
            all = all.and(key.required ? own.equalTo(other) : own.eqNullSafe(other));
        }
        return all;
    }

    public Dataset<Row> group(Dataset<Row> rows, List<SparkColumn> keys, Column first, Column... more) {
        Stream<Column> keyScales = scaleNames(keys).stream().map(scale -> total("max", scale, scale));
        return DecimalScales.completed(rows)
                .groupBy(each(keys, key -> SparkColumn.called(key.name)))
                .agg(first, Stream.concat(Stream.of(more), keyScales).toArray(Column[]::new));
    }

    /** One of Spark's aggregate functions; of an empty name, over the rows. */
    public static Column total(String function, String column, String as) {
        return functions
                .call_function(function, column.isEmpty() ? functions.lit(1) : SparkColumn.called(column))
                .as(as);
    }

    /** The same over the distinct values of a column. */
    public static Column totalOfDistinct(String function, String column, String as) {
        return functions
                .expr(function + "(DISTINCT " + SparkColumn.quoted(column) + ")")
                .as(as);
    }

    /** The {@code min} or {@code max} of text in Java's order, which is by UTF-16 unit. Spark's is by code point. */
    public static Column totalOfText(String function, String column, String as) {
        Column text = SparkColumn.called(column);
        return functions
                .call_function(function + "_by", text, SparkOrder.asInJava(text))
                .as(as);
    }

    /** The scales of the decimals that {@link #total} gives for the same arguments. */
    public static Column scalesOfTotal(String function, String column, String as) {
        return DecimalScales.aggregated(function, column).as(DecimalScales.nameFor(as));
    }

    /** {@code try_sum} gives null for an overflow, whatever Spark's settings are. */
    public static <N> N exact(@Nullable N sum) {
        if (sum == null) {
            throw new ArithmeticException("the sum overflows");
        }
        return sum;
    }
}
