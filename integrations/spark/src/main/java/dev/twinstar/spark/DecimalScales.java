package dev.twinstar.spark;

import static dev.twinstar.spark.SparkColumn.called;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Spark gives all the decimals of a column one scale, but {@code divide} and {@code toString} depend on each value's own.
 * So between stages a column of decimals has a second column with their scales. That of a list is a list.
 */
final class DecimalScales {
    private DecimalScales() {}

    /** The name of the column that holds a column's scales. No variable has a hash in its name. */
    static String nameFor(String column) {
        return column + "#scale";
    }

    static boolean areNeededBy(DataType type) {
        return type instanceof ArrayType array ? areNeededBy(array.elementType()) : type instanceof DecimalType;
    }

    static DataType typeFor(DataType type) {
        return type instanceof ArrayType array
                ? DataTypes.createArrayType(typeFor(array.elementType()))
                : DataTypes.IntegerType;
    }

    /** Adds the scales that are missing. A source's decimals have the scale of their column. */
    static Dataset<Row> completed(Dataset<Row> rows) {
        List<String> present = List.of(rows.columns());
        Dataset<Row> completed = rows;
        for (StructField field : rows.schema().fields()) {
            if (areNeededBy(field.dataType()) && !present.contains(nameFor(field.name()))) {
                completed =
                        completed.withColumn(nameFor(field.name()), declared(called(field.name()), field.dataType()));
            }
        }
        return completed;
    }

    private static Column declared(Column value, DataType type) {
        return type instanceof ArrayType array
                ? functions.transform(value, each -> declared(each, array.elementType()))
                : functions.when(value.isNotNull(), ((DecimalType) type).scale());
    }

    /** The scales of an aggregate's result. Of equal values the one with more places wins, as it does in loops. */
    static Column aggregated(String function, String column) {
        Column value = called(column);
        Column scale = called(nameFor(column));
        return switch (function) {
            case "min" ->
                functions.min_by(
                        scale, functions.when(value.isNotNull(), functions.struct(value, functions.negate(scale))));
            case "max" -> functions.max_by(scale, functions.struct(value, scale));
            case "try_sum" -> functions.greatest(functions.max(scale), functions.lit(0));
            default -> functions.call_function(function, scale);
        };
    }

    /** The scales of a value that a stage gives, where a list is an array. */
    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof Object[] elements) {
            return Stream.of(elements).map(DecimalScales::of).toArray();
        }
        return value instanceof BigDecimal decimal ? decimal.scale() : null;
    }

    /** A value that a stage takes, with its own scales again. */
    static @Nullable Object restored(@Nullable Object value, @Nullable Object scale) {
        if (value instanceof Seq<?> elements && scale instanceof Seq<?> scales) {
            Iterator<?> each = CollectionConverters.asJava(scales).iterator();
            return CollectionConverters.asScala(CollectionConverters.asJava(elements).stream()
                    .map(element -> restored(element, each.next()))
                    .toList());
        }
        return value instanceof BigDecimal decimal && scale instanceof Integer places
                ? decimal.setScale(places, RoundingMode.UNNECESSARY)
                : value;
    }
}
