package dev.twinstar.processor.rule.code;

import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.Operand;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** An {@code ==} or {@code !=} whose sides may be strings or boxes, which Java would compare by identity. */
record Comparison(Operand left, Operand right) {
    /** {@code types} gives null for a variable whose type only the Java compiler knows. */
    static List<Comparison> allIn(Expression expression, Function<Variable, @Nullable TypeMirror> types) {
        List<Operand> operands = Operand.allIn(expression);
        return operands.stream()
                .filter(left -> isEquality(left.after()) && !isEquality(left.before()))
                .map(left -> new Comparison(left, left.next(operands)))
                .filter(both -> mayBeValueObject(both.left, types) && mayBeValueObject(both.right, types))
                .toList();
    }

    private static boolean isEquality(String operator) {
        return operator.equals("==") || operator.equals("!=");
    }

    /** An angle bracket may also belong to type arguments, at whose commas an operand would have been cut short. */
    private static boolean mayBeValueObject(Operand operand, Function<Variable, @Nullable TypeMirror> types) {
        if (operand.pieces().isEmpty()
                || operand.has("null", "true", "false", "instanceof", "case", "!", "<", ">", "<=", ">=")) {
            return false;
        } else if (operand.has("+")) {
            return true;
        }
        Variable alone = operand.alone();
        TypeMirror type = alone == null ? null : types.apply(alone);
        TypeElement element = type == null ? null : Mirrors.elementOf(type);
        return !operand.has("-", "*", "/", "%", "~")
                && !Operand.textOf(operand.pieces().get(0)).matches("[\\d.'].*")
                && !(type != null && type.getKind().isPrimitive())
                && !(element != null && element.getKind() == ElementKind.ENUM);
    }

    boolean isNegated() {
        return left.after().equals("!=");
    }
}
