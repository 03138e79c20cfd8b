package dev.twinstar.processor.plan;

import dev.twinstar.processor.graph.Invocation;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a plan lists: a call, or more parts with an order of their own. */
sealed interface Part {
    /** As it could be written in the plan. */
    String text();

    /** All of its steps, however deep. */
    Stream<Invocation> steps();

    /** The steps that share inputs with the parts around it. */
    Stream<Invocation> sharingSteps();

    record Single(Invocation step) implements Part {
        @Override
        public String text() {
            return step.name();
        }

        @Override
        public Stream<Invocation> steps() {
            return Stream.of(step);
        }

        @Override
        public Stream<Invocation> sharingSteps() {
            return steps();
        }
    }

    /** The list in a plan's annotation, or a plan that is nested in place. */
    record Group(Order order, List<Part> parts) implements Part {
        @Override
        public String text() {
            return parts.stream().map(Part::text).collect(Collectors.joining(", ", order.word() + "(", ")"));
        }

        @Override
        public Stream<Invocation> steps() {
            return parts.stream().flatMap(Part::steps);
        }

        @Override
        public Stream<Invocation> sharingSteps() {
            return order == Order.SEQUENTIAL ? Stream.empty() : parts.stream().flatMap(Part::sharingSteps);
        }

        /** The steps that are not in a group inside this one. */
        Stream<Invocation> ownSteps() {
            return parts.stream().filter(Single.class::isInstance).flatMap(Part::steps);
        }

        Stream<Group> nested() {
            return parts.stream().filter(Group.class::isInstance).map(Group.class::cast);
        }

        /** This group, and all those inside it. */
        Stream<Group> groups() {
            return Stream.concat(Stream.of(this), nested().flatMap(Group::groups));
        }
    }
}
