package dev.twinstar.spark;

import dev.twinstar.runtime.spi.rule.RuleRun;
import dev.twinstar.runtime.spi.rule.RuleText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A stage as Spark calls it: over a partition, or as the condition of a join.
 *
 * @param scaledIn the positions of the columns that it takes whose {@link DecimalScales} follow at the end of the row
 * @param scaledOut the same for the columns that it gives
 */
record StageRunner(RuleText text, Stage stage, StructType out, List<Integer> scaledIn, List<Integer> scaledOut)
        implements MapPartitionsFunction<Row, Row> {
    @Override
    public Iterator<Row> call(Iterator<Row> partition) {
        RuleRun run = text.start();
        int[] decimals = IntStream.range(0, out.size())
                .filter(i -> out.fields()[i].dataType() instanceof DecimalType)
                .toArray();
        List<@Nullable Object[]> made = new ArrayList<>();
        return new Iterator<>() {
            private int handedOut;

            @Override
            public boolean hasNext() {
                while (handedOut == made.size() && partition.hasNext()) {
                    made.clear();
                    handedOut = 0;
                    runStage(run, partition.next(), made);
                }
                return handedOut < made.size();
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                @Nullable Object[] values = made.get(handedOut++);
                for (int column : decimals) {
                    if (values[column] instanceof BigDecimal decimal) {
                        SparkType.exact(decimal, (DecimalType) out.fields()[column].dataType());
                    }
                }
                return RowFactory.create(withScales(values));
            }
        };
    }

    /** True of the rows that the stage lets through. */
    UDF1<Row, Boolean> asCondition() {
        return row -> {
            List<@Nullable Object[]> made = new ArrayList<>(1);
            runStage(text.start(), row, made);
            return !made.isEmpty();
        };
    }

    private @Nullable Object[] withScales(@Nullable Object[] values) {
        @Nullable Object[] all = scaledOut.isEmpty() ? values : Arrays.copyOf(values, out.size());
        for (int i = 0; i < scaledOut.size(); i++) {
            all[values.length + i] = DecimalScales.of(values[scaledOut.get(i)]);
        }
        return all;
    }

    private Row withOwnScales(Row in) {
        if (scaledIn.isEmpty()) {
            return in;
        }
        @Nullable Object[] values = new Object[in.size() - scaledIn.size()];
        Arrays.setAll(values, in::get);
        for (int i = 0; i < scaledIn.size(); i++) {
            values[scaledIn.get(i)] = DecimalScales.restored(values[scaledIn.get(i)], in.get(values.length + i));
        }
        return RowFactory.create(values);
    }

    private void runStage(RuleRun run, Row in, List<@Nullable Object[]> made) {
        try (run) {
            stage.run(run, withOwnScales(in), made);
        } catch (Exception e) {
            throw run.failure(e);
        }
    }
}
