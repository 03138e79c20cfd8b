package dev.twinstar.spark;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Comparisons of a column with a value, which give Java's answer and are in a form that Spark can push to a scan. */
public final class SparkFilter {
    /** Outside of these years, a date may change on its way to a source, through the calendar of {@code java.sql}. */
    private static final Instant EARLIEST_PUSHED = Instant.parse("1901-01-01T00:00:00Z");

    private static final Instant LATEST_PUSHED = Instant.parse("9999-01-01T00:00:00Z");

    private SparkFilter() {}

    /**
     * {@code operator} is one of Java's six, for a column that is never null. With a null value it keeps every row, so that the
     * stage after it can throw. For "same" and "different", a null on either side is a value like any other.
     */
    public static Column of(Dataset<Row> rows, String name, String operator, @Nullable Object value) {
        Column column = SparkColumn.called(name);
        if (operator.equals("same")) {
            return value == null ? column.isNull() : of(rows, name, "==", value);
        } else if (operator.equals("different")) {
            return value == null ? column.isNotNull() : column.isNull().or(of(rows, name, "!=", value));
        } else if (value == null) {
            return functions.lit(true);
        } else if (value instanceof String || value instanceof Enum<?>) {
            return ofText(column, operator, value instanceof Enum<?> constant ? constant.name() : (String) value);
        } else if (value instanceof BigDecimal decimal) {
            return ofDecimal(column, (DecimalType) rows.schema().apply(name).dataType(), operator, decimal);
        } else if (value instanceof Number number) {
            return rows.schema().apply(name).dataType().equals(DataTypes.DoubleType)
                    ? ofDouble(column, operator, number.doubleValue())
                    : compared(column, operator, functions.lit(number.longValue()));
        } else if (value instanceof LocalDate date) {
            return isPushed(date.atStartOfDay().toInstant(ZoneOffset.UTC))
                    ? compared(column, operator, functions.lit(date))
                    : compared(functions.unix_date(column), operator, functions.lit(date.toEpochDay()));
        } else if (value instanceof Instant instant) {
            return isPushed(instant)
                    ? ofTime(column, operator, instant, micros -> functions.timestamp_micros(functions.lit(micros)))
                    : ofTime(functions.unix_micros(column), operator, instant, functions::lit);
        } else if (value instanceof LocalDateTime time) {
            LocalDateTime cut = time.truncatedTo(ChronoUnit.MICROS);
            return ofTime(column, operator, time.toInstant(ZoneOffset.UTC), micros -> functions.lit(cut));
        }
        return compared(column, operator, functions.lit(value));
    }

    private static boolean isPushed(Instant instant) {
        return instant.isAfter(EARLIEST_PUSHED) && instant.isBefore(LATEST_PUSHED);
    }

    /**
     * A database may ignore case or padding, and Spark trusts its answer. So equality is tested again in a form that is never
     * pushed, and inequality only in that form.
     */
    private static Column ofText(Column column, String operator, String text) {
        // Spark would make a question mark of half a surrogate pair, which no column holds.
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            return functions.lit(operator.equals("!="));
        }
        // Without the cast, Spark would pad the text to the length of a CHAR column.
        Column plain = column.cast(DataTypes.StringType);
        Column exactly = functions.array_contains(functions.array(functions.lit(text)), plain);
        return operator.equals("==") ? plain.equalTo(text).and(exactly) : functions.not(exactly);
    }

    /** To Spark NaN is the greatest number and equals itself. To Parquet -0.0 is less than 0.0. */
    private static Column ofDouble(Column column, String operator, double value) {
        if (Double.isNaN(value)) {
            return functions.lit(operator.equals("!="));
        }
        double low = value == 0 ? -0.0 : value;
        double high = value == 0 ? 0.0 : value;
        Column number = functions.not(column.isNaN());
        return switch (operator) {
            case "<", "<=" -> compared(column, operator, functions.lit(high)).and(number);
            case ">", ">=" -> compared(column, operator, functions.lit(low)).and(number);
            case "==" -> column.between(low, high).and(number);
            default -> column.notEqual(value).or(column.isNaN());
        };
    }

    /** The literal gets the column's own type, since Spark rounds two decimals that together need more than 38 digits. */
    private static Column ofDecimal(Column column, DecimalType type, String operator, BigDecimal value) {
        BigDecimal greatest =
                BigDecimal.TEN.pow(type.precision()).subtract(BigDecimal.ONE).movePointLeft(type.scale());
        if (value.abs().compareTo(greatest) > 0) {
            return outOfRange(column, operator, value.signum());
        }
        BigDecimal floor = value.setScale(type.scale(), RoundingMode.FLOOR);
        return byFloor(column, operator, functions.lit(floor).cast(type), floor.compareTo(value) == 0);
    }

    private static Column ofTime(Column column, String operator, Instant value, Function<Long, Column> literal) {
        BigDecimal micros =
                BigDecimal.valueOf(value.getEpochSecond(), -6).add(BigDecimal.valueOf(value.getNano() / 1000));
        return micros.toBigInteger().bitLength() >= Long.SIZE
                ? outOfRange(column, operator, micros.signum())
                : byFloor(column, operator, literal.apply(micros.longValueExact()), value.getNano() % 1000 == 0);
    }

    /** For a value that is above all that the column can hold, or with a negative {@code sign} below. */
    private static Column outOfRange(Column column, String operator, int sign) {
        return operator.equals("!=") || operator.startsWith(sign > 0 ? "<" : ">")
                ? column.isNotNull()
                : functions.lit(false);
    }

    /** {@code floor} is the greatest that the column can hold without exceeding the value. */
    private static Column byFloor(Column column, String operator, Column floor, boolean exact) {
        if (exact) {
            return compared(column, operator, floor);
        }
        return switch (operator) {
            case "<", "<=" -> column.leq(floor);
            case ">", ">=" -> column.gt(floor);
            default -> functions.lit(operator.equals("!="));
        };
    }

    private static Column compared(Column column, String operator, Column value) {
        return switch (operator) {
            case "<" -> column.lt(value);
            case "<=" -> column.leq(value);
            case ">" -> column.gt(value);
            case ">=" -> column.geq(value);
            case "==" -> column.equalTo(value);
            case "!=" -> column.notEqual(value);
            default -> throw new IllegalArgumentException(operator + " is no comparison");
        };
    }
}
