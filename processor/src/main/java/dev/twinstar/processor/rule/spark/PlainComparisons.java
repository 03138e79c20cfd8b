package dev.twinstar.processor.rule.spark;

import dev.twinstar.processor.row.Mapping;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.Expression.Piece;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Operand;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import dev.twinstar.processor.rule.spark.SparkPlan.Compared;
import dev.twinstar.runtime.internal.value.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;

/**
 * Recognises the comparisons of a column with a {@link PlainValue} that Spark can make with exactly Java's answer.
 *
 * @param columns the variables whose values are those of the Dataset
 */
record PlainComparisons(Typing typing, RuleScope scope, Set<Variable> onDriver, Map<Variable, Column> columns) {
    /** The two operators for which a null is a value like any other. */
    static final String SAME = "same";

    private static final String DIFFERENT = "different";

    /** Each operator, and that which says the same with its sides exchanged. */
    private static final Map<String, String> MIRRORED =
            Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=", "==", "==", "!=", "!=");

    private static final Map<String, String> TIME_METHODS = Map.of("isBefore", "<", "isAfter", ">", "isEqual", "==");
    private static final Set<Kind> WHOLE = Set.of(Kind.SHORT, Kind.INT, Kind.LONG);
    private static final Set<Kind> TIMES = Set.of(Kind.DATE, Kind.DATE_TIME, Kind.INSTANT);
    private static final Expression NULL = new Expression(List.of(new Expression.Java("null")));

    /** What Spark tests of a filter, and what is left to Java. */
    record Divided(List<SparkPlan.Condition> conditions, Optional<Expression> rest) {}

    private record Call(List<Piece> receiver, String method, List<Piece> arguments) {}

    Divided divide(Expression filter) {
        boolean conjunction = Stream.of("||", "?", "=")
                .allMatch(looser -> split(filter.pieces(), looser).size() == 1);
        List<SparkPlan.Condition> conditions = new ArrayList<>();
        List<Piece> rest = new ArrayList<>();
        for (List<Piece> part : conjunction ? split(filter.pieces(), "&&") : List.of(filter.pieces())) {
            // A pattern's variable may hide a constant.
            Optional<SparkPlan.Condition> condition = filter.hasPattern() ? Optional.empty() : condition(bare(part));
            condition.ifPresent(conditions::add);
            List<Piece> left = condition.map(this::nullCheck).orElse(part);
            if (!left.isEmpty() && !rest.isEmpty()) {
                rest.add(new Expression.Java("&&"));
            }
            rest.addAll(left);
        }
        return new Divided(conditions, rest.isEmpty() ? Optional.empty() : Optional.of(new Expression(rest)));
    }

    /** Spark keeps every row if the value is null, and this then throws where the comparison would have. */
    private List<Piece> nullCheck(SparkPlan.Condition condition) {
        return condition instanceof Compared compared && compared.mayThrow()
                ? written(
                        typeName(Objects.class),
                        ".",
                        "requireNonNull",
                        "(",
                        compared.value().pieces().get(0),
                        new Expression(compared.value().pieces().stream()
                                        .skip(1)
                                        .toList())
                                .toString(),
                        ")",
                        "!=",
                        "null")
                : List.of();
    }

    private Piece typeName(Class<?> type) {
        return new Expression.TypeName(
                Objects.requireNonNull(typing.java.mirrors().elements().getTypeElement(type.getName())));
    }

    private static List<Piece> written(Object... pieces) {
        return Stream.of(pieces)
                .map(piece -> piece instanceof Piece given ? given : new Expression.Java(piece.toString()))
                .toList();
    }

    /** The test of a generator's constant, which is compared as in a join. */
    Optional<Compared> constant(Column column, Expression constant) {
        Kind kind = kindOf(column);
        if (constant.equals(NULL)) {
            return nullTest(column, SAME);
        } else if (kind == Kind.DECIMAL && constant.toString().matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
            List<Piece> decimal = written("new ", typeName(BigDecimal.class), "(\"" + constant + "\")");
            return Optional.of(new Compared(column, SAME, new Expression(decimal), false));
        }
        // To a join NaN equals NaN, and a literal is never that.
        return value(bare(constant.pieces()))
                .filter(value -> kind == Kind.DOUBLE
                        ? constant.isNumberLiteral()
                        : WHOLE.contains(kind)
                                ? isNumberFor(column, value)
                                : kind != Kind.OBJECT && isOfType(column, value))
                .map(value -> new Compared(column, SAME, value.expression(), false));
    }

    private Optional<SparkPlan.Condition> condition(List<Piece> pieces) {
        if (split(pieces, "?").size() > 1) {
            return Optional.empty();
        }
        for (String operator : List.of("||", "&&")) {
            List<List<Piece>> parts = split(pieces, operator);
            if (parts.size() > 1) {
                // Whether a part that may throw is reached depends on the others.
                List<SparkPlan.Condition> all = parts.stream()
                        .flatMap(part -> condition(part).stream())
                        .filter(part -> nullCheck(part).isEmpty())
                        .toList();
                return all.size() == parts.size()
                        ? Optional.of(new SparkPlan.Combined(operator.equals("||") ? "or" : "and", all))
                        : Optional.empty();
            }
        }
        if (!pieces.isEmpty() && opening(pieces) == 0) {
            return condition(pieces.subList(1, pieces.size() - 1));
        }
        for (String operator : MIRRORED.keySet()) {
            List<List<Piece>> sides = split(pieces, operator);
            if (sides.size() == 2) {
                return byOperator(sides.get(0), operator, sides.get(1)).map(SparkPlan.Condition.class::cast);
            }
        }
        boolean negated = !pieces.isEmpty() && Operand.textOf(pieces.get(0)).equals("!");
        return test(pieces.subList(negated ? 1 : 0, pieces.size()), negated).map(SparkPlan.Condition.class::cast);
    }

    private Optional<Compared> byOperator(List<Piece> left, String operator, List<Piece> right) {
        Optional<Call> compareTo =
                call(left).filter(call -> call.method().equals("compareTo") && right.equals(written("0")));
        if (compareTo.isPresent()) {
            return byOrder(compareTo.get(), operator, Kind.DECIMAL);
        }
        return byOperatorWithColumnFirst(left, operator, right)
                .or(() -> byOperatorWithColumnFirst(right, mirrored(operator), left));
    }

    private Optional<Compared> byOperatorWithColumnFirst(List<Piece> left, String operator, List<Piece> right) {
        Column column = column(left).orElse(null);
        String sameness = operator.equals("==") ? SAME : operator.equals("!=") ? DIFFERENT : "";
        if (column == null) {
            return Optional.empty();
        } else if (!sameness.isEmpty() && right.equals(NULL.pieces())) {
            return column.type().getKind().isPrimitive() ? Optional.empty() : nullTest(column, sameness);
        } else if (!sameness.isEmpty() && kindOf(column) == Kind.ENUM) {
            return value(right)
                    .filter(value -> isOfType(column, value))
                    .map(value -> new Compared(column, sameness, value.expression(), false));
        }
        return value(right)
                .filter(value -> column.required() && isNumberFor(column, value))
                .map(value -> new Compared(column, operator, value.expression(), !value.neverNull()));
    }

    /** A converter may make null of what is stored, or the reverse. */
    private static Optional<Compared> nullTest(Column column, String operator) {
        return column.mapping() instanceof Mapping.BuiltIn || column.mapping() instanceof Mapping.ByName
                ? Optional.of(new Compared(column, operator, NULL, false))
                : Optional.empty();
    }

    /** A boolean variable, or the call of a method that gives a boolean. */
    private Optional<Compared> test(List<Piece> pieces, boolean negated) {
        Call call = call(pieces).orElse(null);
        String sameness = negated ? DIFFERENT : SAME;
        if (call == null) {
            return column(pieces)
                    .filter(column -> column.required() && kindOf(column) == Kind.BOOLEAN)
                    .map(column -> new Compared(column, SAME, new Expression(written(!negated)), false));
        } else if (TIME_METHODS.containsKey(call.method())) {
            String operator = Objects.requireNonNull(TIME_METHODS.get(call.method()));
            return byOrder(call, negated ? Map.of("<", ">=", ">", "<=").getOrDefault(operator, "!=") : operator);
        } else if (!call.method().equals("equals")) {
            return Optional.empty();
        }
        List<List<Piece>> arguments = split(call.arguments(), ",");
        if (arguments.size() == 2 && call.receiver().equals(List.of(typeName(Objects.class)))) {
            return byEquals(arguments.get(0), sameness, arguments.get(1))
                    .or(() -> byEquals(arguments.get(1), sameness, arguments.get(0)));
        }
        return byEquals(call.receiver(), sameness, call.arguments())
                .filter(compared -> compared.column().required())
                .or(() -> value(call.receiver())
                        .filter(PlainValue::neverNull)
                        .flatMap(value -> byEquals(call.arguments(), sameness, call.receiver())));
    }

    /** Numbers are left to Java, whose {@code equals} tells 1 from 1L, 0.0 from -0.0, and 1.0 from 1.00. */
    private Optional<Compared> byEquals(List<Piece> variable, String operator, List<Piece> other) {
        return column(variable)
                .filter(column -> TIMES.contains(kindOf(column))
                        || Set.of(Kind.STRING, Kind.ENUM).contains(kindOf(column)))
                .flatMap(column -> value(other)
                        .filter(value -> isOfType(column, value))
                        .map(value -> new Compared(column, operator, value.expression(), false)));
    }

    /** A method that orders its receiver and its argument, which are dates, times or of the {@code other} kinds. */
    private Optional<Compared> byOrder(Call call, String operator, Kind... other) {
        boolean columnFirst = column(call.receiver()).isPresent();
        return column(columnFirst ? call.receiver() : call.arguments())
                .filter(column -> column.required()
                        && (TIMES.contains(kindOf(column)) || List.of(other).contains(kindOf(column))))
                .flatMap(column -> value(columnFirst ? call.arguments() : call.receiver())
                        .filter(value -> isOfType(column, value))
                        .map(value -> new Compared(
                                column,
                                columnFirst ? operator : mirrored(operator),
                                value.expression(),
                                !value.neverNull())));
    }

    private static String mirrored(String operator) {
        return Objects.requireNonNull(MIRRORED.get(operator));
    }

    /** {@code OBJECT} for a column whose values only Java can compare. */
    private static Kind kindOf(Column column) {
        Mapping mapping = column.mapping();
        boolean plain = mapping instanceof Mapping.ByName
                || (mapping instanceof Mapping.BuiltIn builtIn
                        && Set.of(
                                        "BOOLEAN",
                                        "SHORT",
                                        "INT",
                                        "LONG",
                                        "DOUBLE",
                                        "STRING",
                                        "BIG_DECIMAL",
                                        "LOCAL_DATE",
                                        "LOCAL_DATE_TIME",
                                        "INSTANT")
                                .contains(builtIn.constant()));
        return plain ? mapping.kind() : Kind.OBJECT;
    }

    /** Beside a double, Java would round a large whole column. */
    private boolean isNumberFor(Column column, PlainValue value) {
        JavaTypes.Family family = typing.java.family(value.type());
        return kindOf(column) == Kind.DOUBLE
                ? family == JavaTypes.Family.WHOLE || family == JavaTypes.Family.FLOATING
                : WHOLE.contains(kindOf(column)) && family == JavaTypes.Family.WHOLE;
    }

    private boolean isOfType(Column column, PlainValue value) {
        JavaTypes java = typing.java;
        return value.type().getKind() != TypeKind.ERROR
                && java.isSame(java.unboxed(column.type()), java.unboxed(value.type()));
    }

    private Optional<Column> column(List<Piece> pieces) {
        return Optional.ofNullable(new Expression(pieces).alone()).map(columns::get);
    }

    private Optional<PlainValue> value(List<Piece> pieces) {
        return PlainValue.of(pieces, typing, scope, onDriver);
    }

    private static Optional<Call> call(List<Piece> pieces) {
        int open = opening(pieces);
        return open >= 3 && Operand.textOf(pieces.get(open - 2)).equals(".")
                ? Optional.of(new Call(
                        pieces.subList(0, open - 2),
                        Operand.textOf(pieces.get(open - 1)),
                        pieces.subList(open + 1, pieces.size() - 1)))
                : Optional.empty();
    }

    /** The index of the parenthesis that the last piece closes, or -1. */
    private static int opening(List<Piece> pieces) {
        int depth = 0;
        for (int i = pieces.size() - 1; i >= 0; i--) {
            depth += nesting(pieces.get(i));
            if (depth == 0) {
                return Operand.textOf(pieces.get(i)).equals("(") ? i : -1;
            }
        }
        return -1;
    }

    /** Splits at an operator, where it is outside of brackets. */
    private static List<List<Piece>> split(List<Piece> pieces, String operator) {
        List<List<Piece>> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < pieces.size(); i++) {
            depth += nesting(pieces.get(i));
            if (depth == 0 && Operand.textOf(pieces.get(i)).equals(operator)) {
                parts.add(pieces.subList(start, i));
                start = i + 1;
            }
        }
        parts.add(pieces.subList(start, pieces.size()));
        return parts;
    }

    private static int nesting(Piece piece) {
        return switch (Operand.textOf(piece)) {
            case "(", "[", "{" -> 1;
            case ")", "]", "}" -> -1;
            default -> 0;
        };
    }

    private static List<Piece> bare(List<Piece> pieces) {
        return pieces.stream()
                .filter(piece -> !Operand.textOf(piece).equals(" "))
                .toList();
    }
}
