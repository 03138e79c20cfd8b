package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.rule.parse.Aggregation;
import dev.twinstar.processor.rule.parse.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A flattened predicate: positions are named, threading is gone, and every variable is known to be bound. */
public sealed interface Clause {
    Origin origin();

    default List<Slot> slots() {
        return List.of();
    }

    /** The expression over variables, if it has one. */
    default @Nullable Expression expression() {
        return null;
    }

    default Set<Variable> binds() {
        return slots().stream()
                .map(Slot::variable)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    default Stream<Expression.Use> uses() {
        Expression expression = expression();
        return expression == null ? Stream.empty() : expression.uses();
    }

    default Set<Variable> reads() {
        return uses().map(use -> use.variable().plain()).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static String target(@Nullable TypeMirror type, List<Slot> slots) {
        return (type == null ? "" : Display.type(type) + " ")
                + (slots.isEmpty() ? "_" : slots.stream().map(Slot::toString).collect(Collectors.joining(" ")));
    }

    enum Role {
        REQUIRED,
        OPTIONAL,
        NEGATED,
        EXISTS;

        /** Whether the generator only tests for a match, so that the variables of its own have no value outside it. */
        public boolean isTest() {
            return this == NEGATED || this == EXISTS;
        }

        private String prefix() {
            return this == NEGATED ? "not " : this == EXISTS ? "exists " : "";
        }
    }

    /**
     * Rows from a parameter or method, or with no {@code source} from an expression without variables.
     *
     * @param call null unless the source has arguments
     * @param row null if only the Java compiler knows it
     */
    record Generator(
            Origin origin,
            Role role,
            @Nullable String source,
            @Nullable SourceCall call,
            @Nullable Expression expression,
            @Nullable TypeMirror row,
            List<Slot> slots)
            implements Clause {
        @Override
        public Stream<Expression.Use> uses() {
            return call == null
                    ? Clause.super.uses()
                    : call.arguments().stream()
                            .flatMap(argument -> argument.value().uses());
        }

        /** Whether its source takes variables, so that its rows depend on those that it is joined to. */
        public boolean looksUp() {
            return call != null && !call.varying().isEmpty();
        }

        public String name() {
            return source != null ? source : String.valueOf(expression);
        }

        @Override
        public String toString() {
            return source == null
                    ? expression + " :>* " + target(row, slots)
                    : "[" + role.prefix() + source + (call == null ? "" : call) + " :> " + target(null, slots) + "]";
        }
    }

    /** Orders or cuts the rows that all other clauses leave. A rule has at most one of each kind. */
    sealed interface Arranging extends Clause {
        default List<SortKey> keys() {
            return List.of();
        }

        @Override
        default Stream<Expression.Use> uses() {
            return Stream.concat(
                            this instanceof Top top ? top.per().stream() : Stream.empty(),
                            keys().stream().map(SortKey::variable))
                    .map(variable -> new Expression.Use(variable, true));
        }
    }

    record Order(Origin origin, List<SortKey> keys) implements Arranging {
        @Override
        public String toString() {
            return "[order " + spaced(keys) + "]";
        }
    }

    /** {@code count} is a whole literal, parameter or constant. */
    record Limit(Origin origin, Expression count) implements Arranging {
        @Override
        public String toString() {
            return "[limit " + count + "]";
        }
    }

    /** The first {@code count} rows by {@code keys} for each value of {@code per}, which may be empty. Ties do not add rows. */
    record Top(Origin origin, Expression count, List<Variable> per, List<SortKey> keys) implements Arranging {
        @Override
        public String toString() {
            return "[top " + count + (per.isEmpty() ? "" : " per " + spaced(per)) + " by " + spaced(keys) + "]";
        }
    }

    private static String spaced(List<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(" "));
    }

    /** {@code owner} is the generator in whose brackets it stands after {@code if}. That is the clause before it. */
    record Filter(
            Origin origin, Expression expression, @Nullable Origin owner) implements Clause {
        public boolean isConditionOf(Clause generator) {
            return generator.origin().equals(owner);
        }

        @Override
        public String toString() {
            return expression.toString();
        }
    }

    /** {@code row} is the type that was written after the arrow. */
    record Mapping(
            Origin origin,
            Expression expression,
            boolean many,
            @Nullable TypeMirror row,
            List<Slot> slots) implements Clause {
        @Override
        public String toString() {
            return expression + (many ? " :>* " : " :> ") + target(row, slots);
        }
    }

    /** With {@code distinct}, values that a join would take for equal count once. */
    record Aggregate(
            Origin origin,
            Aggregation function,
            boolean distinct,
            @Nullable Expression collector,
            @Nullable Expression expression,
            Slot slot)
            implements Clause {
        @Override
        public List<Slot> slots() {
            return List.of(slot);
        }

        public Variable variable() {
            return Objects.requireNonNull(slot.variable());
        }

        @Override
        public String toString() {
            return "[" + function.word() + (collector == null ? "" : "(" + collector + ")")
                    + (distinct ? " distinct" : "") + (expression == null ? "" : " " + expression) + " :> "
                    + target(slot.type(), slots()) + "]";
        }
    }
}
