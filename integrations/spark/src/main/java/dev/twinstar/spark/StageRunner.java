package dev.twinstar.spark;

import dev.twinstar.runtime.spi.rule.RuleRun;
import dev.twinstar.runtime.spi.rule.RuleText;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A stage as a function of columns. The columns that it does not read stay in Spark's own form. */
final class StageRunner implements Serializable {
    private static final long serialVersionUID = 1;

    private final RuleText text;
    private final Stage stage;
    private final StructType out;
    private final int[] scaledIn;
    private final int[] scaledOut;
    private final int[] decimals;
    private final boolean many;

    /** Whether the stage gives one value that is never null, which needs no struct around it. */
    private final boolean bare;

    private transient @Nullable Workspace workspace;

    /** What is used again for each row. A task has its own runner, but the driver's threads share one. */
    private record Workspace(Thread owner, RuleRun run, List<@Nullable Object[]> made) {}

    /**
     * @param scaledIn the positions of the columns that it takes whose {@link DecimalScales} follow at the end of the row
     * @param scaledOut the same for the columns that it gives
     * @param many whether more than one row may come of one
     */
    StageRunner(RuleText text, Stage stage, StructType out, int[] scaledIn, int[] scaledOut, boolean many) {
        this.text = text;
        this.stage = stage;
        this.out = out;
        this.scaledIn = scaledIn;
        this.scaledOut = scaledOut;
        this.many = many;
        this.bare = out.size() == 1 && !out.fields()[0].nullable();
        this.decimals = IntStream.range(0, out.size())
                .filter(i -> out.fields()[i].dataType() instanceof DecimalType)
                .toArray();
    }

    /**
     * What comes of a row: null for nothing, or an array if there may be many. The function is marked nondeterministic, so that
     * Spark neither repeats it for each use of its result nor moves it ahead of the filters that guard it.
     */
    Column call(Column[] in) {
        DataType one = out.size() == 0 ? DataTypes.BooleanType : bare ? out.fields()[0].dataType() : out;
        DataType type = many ? DataTypes.createArrayType(one, false) : one;
        // A struct costs two more objects for each row, so the few arguments of most stages go without one.
        UserDefinedFunction function = switch (in.length) {
            case 0 -> functions.udf((UDF0<@Nullable Object>) () -> result(), type);
            case 1 -> functions.udf((UDF1<Object, @Nullable Object>) a -> result(a), type);
            case 2 -> functions.udf((UDF2<Object, Object, @Nullable Object>) (a, b) -> result(a, b), type);
            case 3 ->
                functions.udf((UDF3<Object, Object, Object, @Nullable Object>) (a, b, c) -> result(a, b, c), type);
            default -> functions.udf((UDF1<Row, @Nullable Object>) row -> result(valuesOf(row)), type);
        };
        return function.asNondeterministic().apply(in.length > 3 ? new Column[] {functions.struct(in)} : in);
    }

    /** One of the stage's columns, from one row of what {@link #call} gives. */
    Column field(Column made, String name) {
        return bare ? made : made.getField(name);
    }

    /** True of the pairs of rows that the stage lets through. The function is not given the values of {@code anchors}. */
    Column condition(Column[] in, Column anchors) {
        UDF2<Row, Object, Boolean> passes = (row, unused) -> result(valuesOf(row)) != null;
        return functions.udf(passes, DataTypes.BooleanType).apply(functions.struct(in), anchors);
    }

    private static @Nullable Object[] valuesOf(Row row) {
        @Nullable Object[] values = new Object[row.size()];
        Arrays.setAll(values, row::get);
        return values;
    }

    private @Nullable Object result(@Nullable Object... in) {
        Workspace own = workspace;
        if (own == null || !own.owner().equals(Thread.currentThread())) {
            own = new Workspace(Thread.currentThread(), text.start(), new ArrayList<>());
            workspace = own;
        }
        List<@Nullable Object[]> made = own.made();
        made.clear();
        RuleRun run = own.run();
        try (run) {
            stage.run(run, withOwnScales(in), made);
        } catch (Exception e) {
            throw run.failure(e);
        }
        if (made.isEmpty()) {
            return null;
        } else if (!many) {
            return forSpark(made.get(0));
        }
        @Nullable Object[] all = new Object[made.size()];
        Arrays.setAll(all, i -> forSpark(made.get(i)));
        return all;
    }

    private @Nullable Object forSpark(@Nullable Object[] values) {
        for (int column : decimals) {
            if (values[column] instanceof BigDecimal decimal) {
                SparkType.exact(decimal, (DecimalType) out.fields()[column].dataType());
            }
        }
        if (values.length == 0) {
            return true;
        }
        return bare ? values[0] : RowFactory.create(withScales(values));
    }

    private @Nullable Object[] withScales(@Nullable Object[] values) {
        @Nullable Object[] all = scaledOut.length == 0 ? values : Arrays.copyOf(values, out.size());
        for (int i = 0; i < scaledOut.length; i++) {
            all[values.length + i] = DecimalScales.of(values[scaledOut[i]]);
        }
        return all;
    }

    private Row withOwnScales(@Nullable Object[] in) {
        int scales = in.length - scaledIn.length;
        for (int i = 0; i < scaledIn.length; i++) {
            in[scaledIn[i]] = DecimalScales.restored(in[scaledIn[i]], in[scales + i]);
        }
        return RowFactory.create(in);
    }
}
