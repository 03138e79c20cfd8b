package dev.twinstar.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.processor.Project;
import dev.twinstar.processor.rule.RandomArrangement;
import dev.twinstar.processor.rule.RandomRule;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The random rules that the loops are held to, against the same evaluator. {@code -Drules=500} makes it thorough. */
class RandomRulesOnSparkTest {
    private static final int COUNT = Integer.getInteger("rules", 40);

    private static String source(int seed) {
        RandomRule rule = new RandomRule(seed);
        List<String> predicates = new ArrayList<>(rule.predicates);
        predicates.addAll(new RandomArrangement(seed, rule.result).predicates);
        Collections.shuffle(predicates, new Random(seed));
        // Spark must store more than a loop does, so the maps without a type get one.
        return """
                import org.apache.spark.sql.*;
                @Queries @SuppressWarnings("twinstar:UnusedParameter") public interface R%d {
                    %s record In(Integer a, Long b, Integer c) {} record Out(Long %s) {}
                    @SuppressWarnings({"twinstar:UnusedVariable", "twinstar:AggregateOfKey"})
                    @Rule(crossJoin = true, value = "%s") @RowsOf(Out.class)
                    Dataset<Row> run(@RowsOf(In.class) Dataset<Row> r0, @RowsOf(In.class) Dataset<Row> r1, @RowsOf(In.class) Dataset<Row> r2);
                }""".formatted(
                        seed,
                        RandomRule.FUNCTIONS,
                        String.join(", Long ", rule.result).replaceAll("[?!]", ""),
                        String.join("; ", predicates).replaceAll("(\\|> mix\\(\\S+\\) :> )(?=[?!])", "$1Long "));
    }

    @Test
    void theRowsAreTheEvaluators(@TempDir Path folder) throws Exception {
        Project project = new Project(folder);
        assertThat(project.compile(
                        IntStream.range(0, COUNT)
                                .boxed()
                                .collect(Collectors.toMap(seed -> "R" + seed, RandomRulesOnSparkTest::source)),
                        "-Xlint:all,-processing,-path,-classfile"))
                .isEmpty();
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {project.classes.toUri().toURL()}, before)) {
            Thread.currentThread().setContextClassLoader(loader);
            SparkSession spark = Sparks.builder("local[2]", folder).getOrCreate();
            try {
                assertThat(IntStream.range(0, COUNT)
                                .map(seed -> compare(spark, loader, seed))
                                .sum())
                        .isGreaterThan(COUNT);
            } finally {
                spark.stop();
            }
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    /** Of a few sets of data it takes the one that gives the most rows, and returns how many. */
    private static int compare(SparkSession spark, ClassLoader loader, int seed) {
        RandomRule rule = new RandomRule(seed);
        Random random = new Random(seed);
        List<List<Long[]>> data = Stream.generate(() -> RandomRule.relations(random))
                .limit(8)
                .max(Comparator.comparing(each -> rule.evaluate(each).size()))
                .orElseThrow();
        Object[] datasets = data.stream()
                .map(rows -> Sparks.dataset(spark, "a BIGINT, b BIGINT, c BIGINT", rows)
                        .selectExpr("int(a) AS a", "b", "int(c) AS c"))
                .toArray();
        try {
            Class<?> type = loader.loadClass("app.R" + seed + "Impl");
            Dataset<?> rows = (Dataset<?>) type.getMethod("run", Dataset.class, Dataset.class, Dataset.class)
                    .invoke(type.getConstructor().newInstance(), datasets);
            new RandomArrangement(seed, rule.result)
                    .verify(Sparks.texts(rows.toDF()), rule.evaluate(data), source(seed));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(source(seed), e);
        }
        return rule.evaluate(data).size();
    }
}
