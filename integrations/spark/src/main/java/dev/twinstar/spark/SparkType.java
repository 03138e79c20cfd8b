package dev.twinstar.spark;

import dev.twinstar.runtime.spi.ValueType;
import dev.twinstar.runtime.spi.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The type of a column, and its form in Java. Dates and instants cross as numbers, since the classes that Spark gives for
 * them depend on its settings and on the JVM's zone.
 */
public final class SparkType {
    /** The places of a decimal that is computed. One that is only passed on keeps those of its column. */
    private static final int PLACES = 18;

    public static final SparkType BOOLEAN = new SparkType(DataTypes.BooleanType, null);
    public static final SparkType SHORT = new SparkType(DataTypes.ShortType, null);
    public static final SparkType INT = new SparkType(DataTypes.IntegerType, null);
    public static final SparkType LONG = new SparkType(DataTypes.LongType, null);
    public static final SparkType FLOAT = new SparkType(DataTypes.FloatType, null);
    public static final SparkType DOUBLE = new SparkType(DataTypes.DoubleType, null);
    public static final SparkType DECIMAL = new SparkType(DataTypes.createDecimalType(38, PLACES), null);
    public static final SparkType STRING = new SparkType(DataTypes.StringType, null);
    public static final SparkType UUID = new SparkType(DataTypes.StringType, null);
    public static final SparkType ENUM = new SparkType(DataTypes.StringType, null);
    public static final SparkType BYTES = new SparkType(DataTypes.BinaryType, null);
    public static final SparkType DATE = new SparkType(DataTypes.DateType, null);
    public static final SparkType DATE_TIME = new SparkType(DataTypes.TimestampNTZType, null);
    public static final SparkType INSTANT = new SparkType(DataTypes.TimestampType, null);

    final DataType type;
    private final @Nullable SparkType element;

    private SparkType(DataType type, @Nullable SparkType element) {
        this.type = type;
        this.element = element;
    }

    public SparkType list() {
        return new SparkType(DataTypes.createArrayType(type), this);
    }

    public SparkColumn named(String name) {
        return new SparkColumn(name, this, false, List.of());
    }

    /** A mean may have no end, so it alone is rounded. */
    public static @Nullable BigDecimal mean(@Nullable BigDecimal mean) {
        return mean == null || mean.scale() <= PLACES ? mean : mean.setScale(PLACES, RoundingMode.HALF_EVEN);
    }

    /** A source's column in the one spelling that Spark can compare. */
    Column canonical(Column column) {
        if (element == UUID || element == ENUM) {
            return functions.transform(column, each -> element.canonical(each));
        } else if (this == ENUM) {
            // A CHAR column pads the name, which Java ignores when it reads one.
            return functions.regexp_replace(column, "\\p{javaWhitespace}+$", "");
        }
        return this == UUID ? functions.lower(functions.trim(column)) : column;
    }

    /** Whether a cast from that type keeps every value. Spark's own test lets whole numbers be rounded, and times become seconds. */
    boolean widens(DataType given) {
        if (element != null) {
            return given instanceof ArrayType array && element.widens(array.elementType());
        }
        boolean rounded = given.equals(DataTypes.LongType)
                ? this == DOUBLE || this == FLOAT
                : given.equals(DataTypes.IntegerType) && this == FLOAT;
        boolean other = type.equals(DataTypes.StringType)
                ? !(given instanceof StringType)
                : this == INSTANT || this == DATE_TIME || given.equals(DataTypes.TimestampType);
        return !rounded && !other && Cast.canUpCast(given, type);
    }

    /** The cast that {@link #widens} allows. A decimal of 19 digits may not fit a long, and Spark may be set to wrap it. */
    Column widened(Column column, DataType given, String name) {
        if (element != null && given instanceof ArrayType array) {
            return functions.transform(column, each -> element.widened(each, array.elementType(), name));
        } else if (given instanceof DecimalType) {
            Column cast = column.try_cast(type);
            Column failure = functions.raise_error(
                    functions.lit(name + " has a value that does not fit " + type.simpleString()));
            return functions
                    .when(column.isNotNull().and(cast.isNull()), failure)
                    .otherwise(cast);
        }
        return column.cast(type);
    }

    /** Whether a column of that type is one of these as it is. */
    boolean is(DataType given) {
        if (element != null && given instanceof ArrayType array) {
            return element.is(array.elementType());
        }
        return given.equals(type) || (this == DECIMAL && given instanceof DecimalType);
    }

    DataType crossingType() {
        if (element != null) {
            return DataTypes.createArrayType(element.crossingType());
        }
        return this == DATE ? DataTypes.IntegerType : this == INSTANT ? DataTypes.LongType : type;
    }

    Column toJava(Column column) {
        if (element != null) {
            return crossingType().equals(type) ? column : functions.transform(column, each -> element.toJava(each));
        }
        return this == DATE ? functions.unix_date(column) : this == INSTANT ? functions.unix_micros(column) : column;
    }

    Column fromJava(Column column) {
        if (element != null) {
            return crossingType().equals(type) ? column : functions.transform(column, each -> element.fromJava(each));
        }
        return this == DATE
                ? functions.date_from_unix_date(column)
                : this == INSTANT ? functions.timestamp_micros(column) : column;
    }

    public <T> @Nullable T read(Row row, int column, ValueType<T> as) {
        return Values.fromPlain(as, plain(row.get(column)));
    }

    private @Nullable Object plain(@Nullable Object value) {
        if (value instanceof scala.collection.Seq<?> elements && element != null) {
            return CollectionConverters.asJava(elements).stream()
                    .map(element::plain)
                    .toList();
        } else if (value instanceof Integer days && this == DATE) {
            return LocalDate.ofEpochDay(days);
        }
        return value instanceof Long micros && this == INSTANT ? Instant.EPOCH.plus(micros, ChronoUnit.MICROS) : value;
    }

    public <T> @Nullable Object write(@Nullable T value, ValueType<T> as) {
        return crossing(Values.toPlain(as, value));
    }

    private @Nullable Object crossing(@Nullable Object plain) {
        if (plain instanceof List<?> elements && element != null) {
            return elements.stream()
                    .map(element::crossing)
                    .map(each -> each instanceof BigDecimal decimal ? exact(decimal, (DecimalType) element.type) : each)
                    .toArray();
        } else if (plain instanceof LocalDate date) {
            return Math.toIntExact(date.toEpochDay());
        } else if (plain instanceof Instant instant) {
            return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), 1_000_000), instant.getNano() / 1000);
        }
        return plain instanceof UUID ? plain.toString() : plain;
    }

    /** Spark would round it, or make it null. */
    static BigDecimal exact(BigDecimal value, DecimalType type) {
        BigDecimal bare = value.stripTrailingZeros();
        if (value.signum() != 0
                && (bare.scale() > type.scale() || bare.precision() - bare.scale() > type.precision() - type.scale())) {
            throw new ArithmeticException(
                    value + " does not fit Spark's " + type.simpleString() + ". Round it in the rule");
        }
        return value;
    }
}
