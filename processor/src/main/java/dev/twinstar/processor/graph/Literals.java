package dev.twinstar.processor.graph;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.read.Mirrors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Gives a literal the type of the parameter that takes it, and writes it as Java. */
final class Literals {
    private final Mirrors mirrors;

    Literals(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    /** As it is written in a step. */
    static String text(@Nullable Object value) {
        if (value instanceof String string) {
            return "'" + string.replace("'", "''") + "'";
        }
        return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }

    /** Null if the type cannot hold the value. */
    Binding.@Nullable FromLiteral bind(@Nullable Object value, TypeMirror wanted) {
        CodeBlock code;
        if (value instanceof String string) {
            code = string(string, wanted);
        } else if (value instanceof BigDecimal number) {
            code = number(number, wanted);
        } else if (value == null) {
            return wanted.getKind().isPrimitive()
                    ? null
                    : new Binding.FromLiteral("null", mirrors.types().getNullType(), CodeBlock.of("null"));
        } else {
            code = holds(wanted, Boolean.class) ? CodeBlock.of("$L", value) : null;
        }
        return code == null ? null : new Binding.FromLiteral(text(value), wanted, code);
    }

    /** What to write for a type that a literal did not suit. */
    String fix(TypeMirror wanted) {
        if (!constants(wanted).isEmpty()) {
            return "Write one of "
                    + Display.listed(
                            constants(wanted).stream().map(Literals::text).toList());
        } else if (holds(wanted, String.class)) {
            return "Write text in single quotes";
        } else if (holds(wanted, Character.class)) {
            return "Write one character in single quotes";
        } else if (holds(wanted, Boolean.class)) {
            return "Write true or false";
        }
        return number(BigDecimal.ONE, wanted) != null
                ? "Write a number that the type can hold, without quotes"
                : "That type has no literals, so name a parameter, or a method that returns the value";
    }

    private @Nullable CodeBlock string(String value, TypeMirror wanted) {
        if (holds(wanted, String.class)) {
            return CodeBlock.of("$S", value);
        } else if (holds(wanted, Character.class) && value.length() == 1) {
            return CodeBlock.of("$S.charAt(0)", value);
        }
        return constants(wanted).contains(value) ? CodeBlock.of("$T.$L", TypeName.get(wanted), value) : null;
    }

    private @Nullable CodeBlock number(BigDecimal value, TypeMirror wanted) {
        String digits = value.toPlainString();
        int bits = value.scale() == 0 ? value.toBigInteger().bitLength() : Integer.MAX_VALUE;
        if (holds(wanted, Integer.class) && bits < Integer.SIZE) {
            return CodeBlock.of("$L", digits);
        } else if (holds(wanted, Long.class) && bits < Long.SIZE) {
            return CodeBlock.of("$LL", digits);
        } else if (holds(wanted, Short.class) && bits < Short.SIZE) {
            return CodeBlock.of("(short) $L", digits);
        } else if (holds(wanted, Byte.class) && bits < Byte.SIZE) {
            return CodeBlock.of("(byte) $L", digits);
        } else if (holds(wanted, BigInteger.class) && value.scale() == 0) {
            return CodeBlock.of("new $T($S)", BigInteger.class, digits);
        } else if (holds(wanted, Double.class) && isInRange(value, value.doubleValue())) {
            return CodeBlock.of("$Ld", digits);
        } else if (holds(wanted, Float.class) && isInRange(value, value.floatValue())) {
            return CodeBlock.of("$Lf", digits);
        }
        return holds(wanted, BigDecimal.class) ? CodeBlock.of("new $T($S)", BigDecimal.class, digits) : null;
    }

    private static boolean isInRange(BigDecimal value, double rounded) {
        return Double.isFinite(rounded) && (rounded != 0 || value.signum() == 0);
    }

    private boolean holds(TypeMirror wanted, Class<?> type) {
        return mirrors.types().isAssignable(mirrors.typeOf(type), mirrors.boxed(wanted));
    }

    private static List<String> constants(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        return element == null
                ? List.of()
                : element.getEnclosedElements().stream()
                        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                        .map(member -> member.getSimpleName().toString())
                        .toList();
    }
}
