package dev.twinstar.runtime.spi.rule;

import dev.twinstar.runtime.RuleException;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Gives a trap's parameters the values of variables. */
public final class TrapArguments {
    private TrapArguments() {}

    /** Null if the row had not bound the variable. A primitive cannot say so, and then the failure ends the rule. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the processor has checked the type's arguments
    public static <T> @Nullable T variable(RuleException failure, String name, Class<?> type) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        Object value = converted(failure.variables().get(name), boxed);
        if (boxed.isInstance(value)) {
            return (T) value;
        } else if (type.isPrimitive()) {
            throw failure;
        }
        return null;
    }

    /** One side of a join may hold a number in another width than the variable has. */
    private static @Nullable Object converted(@Nullable Object value, Class<?> type) {
        Object key = JoinKeys.of(value);
        if (type.isInstance(value) || !(key instanceof Number number)) {
            return value;
        }
        Object narrowed = key;
        if (type == Integer.class) {
            narrowed = number.intValue();
        } else if (type == Short.class) {
            narrowed = number.shortValue();
        } else if (type == Byte.class) {
            narrowed = number.byteValue();
        } else if (type == Float.class) {
            narrowed = number.floatValue();
        }
        return JoinKeys.same(narrowed, value) ? narrowed : null;
    }
}
