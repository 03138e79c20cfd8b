package dev.twinstar.spark;

import dev.twinstar.runtime.RuleException;
import dev.twinstar.runtime.spi.rule.RuleRun;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Keeps what a map throws in a column of its row, until it is known whether a join drops that row. */
final class DeferredFailures {
    private DeferredFailures() {}

    /** A stage that gives one more column after its {@code width} own: its exception, in place of their values. */
    record Catching(Stage stage, int width) implements Stage {
        @Override
        public void run(RuleRun run, Row in, List<@Nullable Object[]> out) {
            try {
                stage.run(run, in, out);
                if (!out.isEmpty()) {
                    @Nullable Object[] values = Arrays.copyOf(out.get(0), width + 1);
                    out.set(0, values);
                }
            } catch (Exception e) {
                @Nullable Object[] values = new Object[width + 1];
                values[width] = serialized(run.failure(e));
                out.add(values);
            }
        }
    }

    private static byte[] serialized(RuntimeException failure) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(failure);
        } catch (IOException e) {
            failure.addSuppressed(e);
            throw failure;
        }
        return bytes.toByteArray();
    }

    /** True of a row without an exception, and throws for the others. Spark moves no nondeterministic test ahead of a join. */
    static Column thrown(Column failure) {
        UDF1<byte[], Boolean> rethrow = bytes -> {
            try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
                throw (RuleException) in.readObject();
            }
        };
        return failure.isNull()
                .or(functions
                        .udf(rethrow, DataTypes.BooleanType)
                        .asNondeterministic()
                        .apply(failure));
    }
}
