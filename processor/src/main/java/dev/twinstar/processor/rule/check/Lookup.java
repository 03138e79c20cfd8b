package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Operand;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Typing;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A call such as {@code get}, {@code contains} or {@code equals}. It takes any object and compares it by {@code equals}, so
 * javac accepts a number of the wrong type, which then matches nothing.
 *
 * @param type the argument's; null if it cannot be seen
 * @param wanted that of the values which it is compared with; null if it cannot be seen
 */
record Lookup(
        String method,
        Operand argument,
        @Nullable TypeMirror type,
        @Nullable TypeMirror wanted) {
    private static final Set<String> BY_KEY = Set.of("get", "getOrDefault", "containsKey");
    private static final Set<String> BY_ELEMENT = Set.of("contains", "indexOf", "lastIndexOf");

    static List<Lookup> allIn(Expression expression, Typing typing, RuleScope scope) {
        List<Operand> operands = Operand.allIn(expression);
        Finder finder = new Finder(typing, scope, operands);
        return operands.stream()
                .filter(operand -> operand.before().equals("("))
                .flatMap(finder::withFirstArgument)
                .toList();
    }

    /** Whether both are seen to be numbers, and of different classes. */
    boolean neverMatches(JavaTypes java) {
        return type != null
                && wanted != null
                && java.family(type) != JavaTypes.Family.OTHER
                && java.family(wanted) != JavaTypes.Family.OTHER
                && !java.isSame(java.unboxed(type), java.unboxed(wanted));
    }

    private record Finder(Typing typing, RuleScope scope, List<Operand> operands) {
        Stream<Lookup> withFirstArgument(Operand first) {
            List<Expression.Piece> callee = first.callee();
            int dot = callee.size() - 2;
            if (dot < 1
                    || !Operand.textOf(callee.get(dot)).equals(".")
                    || !List.of(",", ")").contains(first.after())) {
                return Stream.empty();
            }
            String method = Operand.textOf(callee.get(dot + 1));
            boolean member = dot > 1 && Operand.textOf(callee.get(dot - 2)).equals(".");
            TypeMirror receiver = member ? null : typeOf(callee.subList(dot - 1, dot));
            TypeMirror type = typeOf(first.pieces());
            if (method.equals("equals") && first.after().equals(")")) {
                return Stream.of(new Lookup(method, first, type, receiver));
            } else if (method.equals("equals") && isObjects(callee.get(dot - 1))) {
                Operand second = first.next(operands);
                TypeMirror other = typeOf(second.pieces());
                return Stream.of(new Lookup(method, first, type, other), new Lookup(method, second, other, type));
            } else if (BY_KEY.contains(method)) {
                return inside(receiver, Map.class, 0, new Lookup(method, first, type, null));
            } else if (method.equals("containsValue")) {
                return inside(receiver, Map.class, 1, new Lookup(method, first, type, null));
            }
            return BY_ELEMENT.contains(method)
                    ? inside(receiver, Collection.class, 0, new Lookup(method, first, type, null))
                    : Stream.empty();
        }

        /** A class outside the JDK may have overloads that take a primitive, so its type arguments prove nothing. */
        private Stream<Lookup> inside(@Nullable TypeMirror receiver, Class<?> container, int index, Lookup call) {
            if (receiver == null) {
                return Stream.of(call);
            }
            Mirrors mirrors = typing.java.mirrors();
            TypeElement element = Mirrors.elementOf(receiver);
            boolean standard =
                    element != null && element.getQualifiedName().toString().startsWith("java.");
            return mirrors.argumentsAs(receiver, container).stream()
                    .skip(index)
                    .limit(1)
                    .map(held -> new Lookup(
                            call.method, call.argument, call.type, standard ? mirrors.withoutWildcard(held) : null));
        }

        private static boolean isObjects(Expression.Piece piece) {
            return piece instanceof Expression.TypeName name
                    && name.type().getQualifiedName().contentEquals(Objects.class.getName());
        }

        /** Known for a variable, a parameter, a constant or a whole number that stands alone. */
        private @Nullable TypeMirror typeOf(List<Expression.Piece> pieces) {
            Expression expression = new Expression(pieces);
            if (pieces.size() != 1 || expression.alone() != null) {
                return typing.of(expression);
            } else if (expression.isWholeLiteral()) {
                return typing.java.primitive(expression.toString().matches(".*[lL]") ? TypeKind.LONG : TypeKind.INT);
            }
            return scope.typeOfValue(expression.toString());
        }
    }
}
