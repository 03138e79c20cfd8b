package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.value.BoundValue;
import dev.twinstar.runtime.internal.value.Exact;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers with a fraction, which a database would round if it gave their parameter the type of a whole number. */
final class Fractions {
    private Fractions() {}

    static boolean hasFraction(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.scale() > 0;
        }
        double real = value instanceof Double || value instanceof Float ? ((Number) value).doubleValue() : 0;
        return Double.isFinite(real) && real != Math.rint(real);
    }

    /** The smallest DECIMAL that holds all these numbers; null if it would need more digits than {@code mostDigits}. */
    static @Nullable String decimalType(List<BoundValue> numbers, int mostDigits) {
        int whole = 1;
        int scale = 0;
        for (BoundValue number : numbers) {
            if (number.value() != null) {
                BigDecimal decimal = Exact.toDecimal(number.value());
                whole = Math.max(whole, decimal.precision() - decimal.scale());
                scale = Math.max(scale, decimal.scale());
            }
        }
        return whole + scale > mostDigits ? null : "DECIMAL(" + (whole + scale) + ", " + scale + ")";
    }
}
