package dev.twinstar.runtime.spi.rule;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** Overloads by which generated code handles a value whose type only the Java compiler knows. */
public final class Inferred {
    private Inferred() {}

    public static boolean isNull(@Nullable Object value) {
        return value == null;
    }

    public static boolean isNull(double value) {
        return false;
    }

    public static boolean isNull(boolean value) {
        return false;
    }

    /** The value as a primitive if it is one in a box, so that {@code ==} compares numbers. */
    public static <T> T unboxed(T value) {
        return value;
    }

    public static boolean unboxed(boolean value) {
        return value;
    }

    public static boolean unboxed(Boolean value) {
        return value;
    }

    public static char unboxed(char value) {
        return value;
    }

    public static char unboxed(Character value) {
        return value;
    }

    public static byte unboxed(byte value) {
        return value;
    }

    public static byte unboxed(Byte value) {
        return value;
    }

    public static short unboxed(short value) {
        return value;
    }

    public static short unboxed(Short value) {
        return value;
    }

    public static int unboxed(int value) {
        return value;
    }

    public static int unboxed(Integer value) {
        return value;
    }

    public static long unboxed(long value) {
        return value;
    }

    public static long unboxed(Long value) {
        return value;
    }

    public static float unboxed(float value) {
        return value;
    }

    public static float unboxed(Float value) {
        return value;
    }

    public static double unboxed(double value) {
        return value;
    }

    public static double unboxed(Double value) {
        return value;
    }

    /** A rule's {@code ==}. Boxes compare as their primitives, the JDK's other values as in a join, and the rest by identity. */
    @SuppressWarnings("ReferenceEquality") // that is what the rule says
    public static boolean equal(@Nullable Object one, @Nullable Object other) {
        Number left = primitive(one);
        Number right = primitive(other);
        if (left == null || right == null) {
            return one == other || (one != null && isValue(one) && JoinKeys.same(one, other));
        } else if (left instanceof Double || right instanceof Double) {
            return left.doubleValue() == right.doubleValue();
        } else if (left instanceof Float || right instanceof Float) {
            return left.floatValue() == right.floatValue();
        }
        return left.longValue() == right.longValue();
    }

    private static @Nullable Number primitive(@Nullable Object value) {
        if (value instanceof Character character) {
            return (int) character;
        }
        return value instanceof Number number
                        && number.getClass().getPackageName().equals("java.lang")
                ? number
                : null;
    }

    private static boolean isValue(Object value) {
        return value instanceof String
                || value instanceof BigDecimal
                || value instanceof BigInteger
                || value instanceof UUID
                || value.getClass().getPackageName().equals("java.time");
    }

    /** For a result's component: a whole number is refused if it would be rounded. */
    public static double exactDouble(long value) {
        requireExact(value, (double) value, "double");
        return (double) value;
    }

    public static double exactDouble(double value) {
        return value;
    }

    public static float exactFloat(long value) {
        requireExact(value, (float) value, "float");
        return (float) value;
    }

    public static float exactFloat(float value) {
        return value;
    }

    /** The largest longs are rounded up to 2 to the 63rd, which a cast would bring back into range. */
    private static void requireExact(long value, double converted, String type) {
        if ((long) converted != value || converted == 0x1p63) {
            throw new ArithmeticException("The result's " + type
                    + " would round a whole number. Make it a long, or cast the value to " + type);
        }
    }

    /** What javac names when a value is of another family than the type in which it would be compared or kept. */
    public enum WriteItsTypeOrCastIt {
        REFUSED
    }

    public static double floating(double value) {
        return value;
    }

    public static float floating(float value) {
        return value;
    }

    public static WriteItsTypeOrCastIt floating(long value) {
        return WriteItsTypeOrCastIt.REFUSED;
    }

    public static long whole(long value) {
        return value;
    }

    public static int whole(int value) {
        return value;
    }

    public static short whole(short value) {
        return value;
    }

    public static byte whole(byte value) {
        return value;
    }

    public static WriteItsTypeOrCastIt whole(char value) {
        return WriteItsTypeOrCastIt.REFUSED;
    }

    /** For a component that is an {@code Optional}. */
    public static <T> Optional<T> optional(@Nullable T value) {
        return Optional.ofNullable(value);
    }

    @SuppressWarnings("NullableOptional") // a nullable variable may hold one
    public static <T> Optional<T> optional(@Nullable Optional<T> value) {
        return Objects.requireNonNullElse(value, Optional.empty());
    }

    /** Anything with elements, as one of the two types that a rule loops over. Null has none. */
    public static <T extends @Nullable Object> @Nullable Iterable<T> elements(@Nullable Iterable<T> elements) {
        return elements;
    }

    public static <T extends @Nullable Object> @Nullable BaseStream<T, ?> elements(
            @Nullable BaseStream<T, ?> elements) {
        return elements;
    }

    @SuppressWarnings("NullableOptional") // an expression may give anything
    public static <T> List<T> elements(@Nullable Optional<T> element) {
        return optional(element).map(List::of).orElse(List.of());
    }

    public static <T extends @Nullable Object> List<T> elements(T @Nullable [] array) {
        return array == null ? List.of() : Arrays.asList(array);
    }

    public static List<Boolean> elements(boolean @Nullable [] array) {
        return boxing(array);
    }

    public static List<Character> elements(char @Nullable [] array) {
        return boxing(array);
    }

    public static List<Byte> elements(byte @Nullable [] array) {
        return boxing(array);
    }

    public static List<Short> elements(short @Nullable [] array) {
        return boxing(array);
    }

    public static List<Integer> elements(int @Nullable [] array) {
        return boxing(array);
    }

    public static List<Long> elements(long @Nullable [] array) {
        return boxing(array);
    }

    public static List<Float> elements(float @Nullable [] array) {
        return boxing(array);
    }

    public static List<Double> elements(double @Nullable [] array) {
        return boxing(array);
    }

    private static <T> List<T> boxing(@Nullable Object array) {
        return array == null
                ? List.of()
                : new AbstractList<>() {
                    @Override
                    @SuppressWarnings("unchecked") // each caller names its array's box
                    public T get(int index) {
                        return (T) Array.get(array, index);
                    }

                    @Override
                    public int size() {
                        return Array.getLength(array);
                    }
                };
    }
}
