package dev.twinstar.processor.rule.parse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A predicate whose names are not yet resolved. */
public sealed interface Parsed {
    Origin origin();

    Target target();

    /** All the Java in it. */
    default List<List<Syntax>> java() {
        return Stream.concat(
                        expressions().stream(), target().positions().stream().map(Position::constant))
                .toList();
    }

    private List<List<Syntax>> expressions() {
        if (this instanceof Aggregate aggregate) {
            return List.of(aggregate.collector(), aggregate.argument());
        }
        if (this instanceof Arranging arranging) {
            return List.of(arranging.count());
        }
        if (this instanceof Generator generator) {
            return generator.arguments();
        }
        return this instanceof Filter filter
                ? List.of(filter.expression())
                : this instanceof Mapping mapping ? List.of(mapping.expression()) : List.of();
    }

    /** What stands after the arrow: perhaps a type, and then positions. */
    record Target(List<Syntax> type, List<Position> positions) {
        static final Target NONE = new Target(List.of(), List.of());
    }

    /** A variable, a constant, or with neither {@code _}; perhaps with a component's name. */
    record Position(@Nullable String component, Syntax.@Nullable Token variable, List<Syntax> constant) {}

    /** The word in front of a generator's source. */
    enum Prefix {
        NONE,
        NOT,
        EXISTS
    }

    record Generator(Origin origin, Prefix prefix, String source, List<List<Syntax>> arguments, Target target)
            implements Parsed {}

    /** {@code owner} is the generator in whose brackets it stands after {@code if}. */
    record Filter(
            Origin origin,
            List<Syntax> expression,
            @Nullable Origin owner) implements Parsed {
        @Override
        public Target target() {
            return Target.NONE;
        }
    }

    record Mapping(Origin origin, List<Syntax> expression, boolean many, Target target) implements Parsed {}

    record SortKey(Syntax.Token variable, boolean descending) {}

    /** An order has only keys, a limit has only a count, and a top has both. */
    record Arranging(Origin origin, List<Syntax> count, List<Syntax.Token> per, List<SortKey> keys) implements Parsed {
        @Override
        public Target target() {
            return Target.NONE;
        }
    }

    /** The collector and the argument may be empty. */
    record Aggregate(Origin origin, Aggregation function, List<Syntax> collector, List<Syntax> argument, Target target)
            implements Parsed {}
}
