package dev.twinstar.processor.schema.resolve;

import dev.twinstar.processor.schema.table.Field;
import dev.twinstar.processor.schema.token.UnreadableException;
import dev.twinstar.processor.schema.token.Word;
import dev.twinstar.runtime.internal.value.ColumnType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExpressionVisitorAdapter;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.RowConstructor;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Resolves the columns and subqueries of expressions, and notes which parameters meet which columns. */
final class ExpressionResolver {
    /** Functions whose arguments have keywords, patterns or sequences among them. */
    private static final Pattern OWN_SYNTAX = Pattern.compile(
            "(?i)xml.*|normalize|weight_string|json_table|columns|struct_.*|union_.*|column_get|column_create|column_add"
                    + "|nextval|lastval|setval");

    final ColumnResolver columns;
    private final Resolution resolution;
    private final QueryResolver queries;

    ExpressionResolver(Resolution resolution, QueryResolver queries) {
        this.resolution = resolution;
        this.queries = queries;
        this.columns = new ColumnResolver(resolution);
    }

    void resolve(@Nullable Expression expression, NameScope scope) {
        Walk walk = new Walk(scope);
        walk.add(expression);
        walk.run();
    }

    void resolveOrder(@Nullable List<OrderByElement> order, NameScope scope) {
        orEmpty(order).forEach(element -> resolve(element.getExpression(), scope));
    }

    static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    static Expression withoutBrackets(Expression expression) {
        Expression inner = expression;
        while (inner instanceof ParenthesedExpressionList<?> list
                && list.size() == 1
                && !(inner instanceof RowConstructor)) {
            inner = list.get(0);
        }
        return inner;
    }

    /** Adds what is known of an expression's type and nullness to {@code vague}. It reports no mistakes. */
    Field describe(Expression bracketed, NameScope scope, Field vague) {
        Expression expression = withoutBrackets(bracketed);
        if (expression instanceof Column column) {
            Source.Slot slot = columns.slot(column, scope);
            return slot == null || resolution.words.is(columns.indexOf(column) + 1, "[")
                    ? vague
                    : slot.field().named(vague.key(), vague.name()).at(vague.span());
        } else if (expression instanceof CastExpression cast && cast.getLeftExpression() != null) {
            String type = resolution.castType(cast);
            return describe(cast.getLeftExpression(), scope, vague)
                    .typed(ColumnType.of(type, resolution.dialect), type);
        } else if (expression instanceof Function call && "count".equalsIgnoreCase(call.getName())) {
            return vague.typed(ColumnType.NUMBER, "a number");
        }
        return expression instanceof NullValue ? vague.nulls(true, false) : vague;
    }

    /** Notes that a condition lets no row pass in which certain columns are NULL. */
    void filter(@Nullable Expression condition, NameScope scope, boolean afterJoins) {
        for (Source.Slot slot : condition == null ? Set.<Source.Slot>of() : rejected(condition, scope)) {
            slot.filled = true;
            slot.source().outer &= !afterJoins;
        }
    }

    private Set<Source.Slot> rejected(Expression condition, NameScope scope) {
        Set<Source.Slot> slots = new HashSet<>();
        for (Expression term : terms(condition, AndExpression.class)) {
            if (term instanceof OrExpression) {
                terms(term, OrExpression.class).stream()
                        .map(alternative -> rejected(alternative, scope))
                        .reduce((all, more) ->
                                all.stream().filter(more::contains).collect(Collectors.toSet()))
                        .ifPresent(slots::addAll);
            } else {
                tested(term).stream()
                        .map(operand ->
                                withoutBrackets(operand) instanceof Column column ? columns.slot(column, scope) : null)
                        .filter(slot -> slot != null && scope.sources().contains(slot.source()))
                        .forEach(slots::add);
            }
        }
        return slots;
    }

    private static List<Expression> terms(Expression whole, Class<? extends BinaryExpression> joiner) {
        List<Expression> terms = new ArrayList<>();
        Deque<Expression> waiting = new ArrayDeque<>(List.of(whole));
        while (!waiting.isEmpty()) {
            Expression next = withoutBrackets(waiting.pop());
            if (joiner.isInstance(next)) {
                waiting.addAll(sides((BinaryExpression) next));
            } else {
                terms.add(next);
            }
        }
        return terms;
    }

    private static List<Expression> sides(BinaryExpression binary) {
        return List.of(binary.getLeftExpression(), binary.getRightExpression());
    }

    private static List<Expression> tested(Expression term) {
        if (term instanceof ComparisonOperator || term instanceof LikeExpression) {
            return sides((BinaryExpression) term);
        } else if (term instanceof IsNullExpression test) {
            return test.isNot() || test.isUseNotNull() ? List.of(test.getLeftExpression()) : List.of();
        } else if (term instanceof NotExpression not
                && withoutBrackets(not.getExpression()) instanceof IsNullExpression test) {
            return test.isNot() ? List.of() : List.of(test.getLeftExpression());
        } else if (term instanceof InExpression in) {
            return List.of(in.getLeftExpression());
        }
        return List.of(term instanceof Between between ? between.getLeftExpression() : term);
    }

    /** Visits from a queue, since a long chain of operators is a deep tree. */
    private final class Walk extends ExpressionVisitorAdapter<@Nullable Void> {
        private final NameScope scope;
        private final Deque<Expression> waiting = new ArrayDeque<>();
        private final Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());

        Walk(NameScope scope) {
            this.scope = scope;
        }

        void add(@Nullable Expression expression) {
            if (expression != null && seen.add(expression)) {
                waiting.add(expression);
            }
        }

        void run() {
            while (!waiting.isEmpty()) {
                Expression next = waiting.remove();
                if (next instanceof Column column) {
                    columns.resolve(column, scope);
                } else if (next instanceof Select select) {
                    queries.select(select, scope);
                } else if (next instanceof Function call
                        && OWN_SYNTAX.matcher(String.valueOf(call.getName())).matches()) {
                    resolve(call.getParameters(), scope.anything());
                } else {
                    noteUses(next);
                    addParts(next);
                }
            }
        }

        private void noteUses(Expression expression) {
            if (expression instanceof ComparisonOperator comparison) {
                compared(comparison.getLeftExpression(), List.of(comparison.getRightExpression()));
                compared(comparison.getRightExpression(), List.of(comparison.getLeftExpression()));
            } else if (expression instanceof Between between) {
                compared(
                        between.getLeftExpression(),
                        List.of(between.getBetweenExpressionStart(), between.getBetweenExpressionEnd()));
            } else if (expression instanceof InExpression in
                    && in.getRightExpression() instanceof ExpressionList<?> list) {
                compared(in.getLeftExpression(), list);
            }
        }

        private void compared(Expression operand, List<? extends Expression> values) {
            if (operand instanceof Column
                    && values.stream()
                            .anyMatch(value -> resolution.valueOf(value).isParameter())) {
                Field field = describe(operand, scope, Field.vague("", "", Word.NONE.span()));
                values.forEach(value -> resolution.use(value, field, true));
            }
        }

        /** The adapter passes over some parts, and calls itself for others. */
        private void addParts(Expression expression) {
            if (expression instanceof ExpressionList<?> list) {
                list.forEach(this::add);
            } else if (expression instanceof AnyComparisonExpression any) {
                add(any.getSelect());
            } else if (expression instanceof Function call) {
                add(call.getParameters());
                add(call.getNamedParameters());
                addOrder(call.getOrderByElements());
            } else if (expression instanceof AnalyticExpression call) {
                Stream.of(
                                call.getExpression(),
                                call.getOffset(),
                                call.getDefaultValue(),
                                call.getFilterExpression(),
                                call.getPartitionExpressionList())
                        .forEach(this::add);
                addOrder(call.getOrderByElements());
                addOrder(call.getFuncOrderBy());
            } else if (expression instanceof TrimFunction trim) {
                add(trim.getExpression());
                add(trim.getFromExpression());
            } else {
                visitParts(expression);
            }
        }

        private void addOrder(@Nullable List<OrderByElement> order) {
            orEmpty(order).forEach(element -> add(element.getExpression()));
        }

        private void visitParts(Expression expression) {
            try {
                expression.accept(this, null);
            } catch (NullPointerException | ClassCastException | UnsupportedOperationException e) {
                throw new UnreadableException("the parser cannot go through one of its expressions");
            }
        }

        @Override
        protected <S> @Nullable Void visitExpressions(Expression whole, S context, Collection<Expression> parts) {
            parts.forEach(this::add);
            return null;
        }

        @Override
        public <S> @Nullable Void visit(Column column, S context) {
            add(column);
            return null;
        }

        @Override
        public <S> @Nullable Void visit(Select select, S context) {
            add(select);
            return null;
        }

        @Override
        public <S> @Nullable Void visit(ParenthesedSelect select, S context) {
            add(select);
            return null;
        }
    }
}
