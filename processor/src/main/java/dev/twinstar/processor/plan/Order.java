package dev.twinstar.processor.plan;

import dev.twinstar.Ordered;
import dev.twinstar.Parallel;
import dev.twinstar.Sequential;
import java.lang.annotation.Annotation;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The three kinds of plan. */
enum Order {
    PARALLEL(Parallel.class),
    ORDERED(Ordered.class),
    SEQUENTIAL(Sequential.class);

    @SuppressWarnings("ImmutableEnumChecker") // a class is immutable
    final Class<? extends Annotation> annotation;

    Order(Class<? extends Annotation> annotation) {
        this.annotation = annotation;
    }

    /** The kind of plan that a call of this name nests in place, if any. */
    static Optional<Order> named(String word) {
        return Stream.of(values()).filter(order -> order.word().equals(word)).findFirst();
    }

    /** Its name in messages, and that of the runtime's method. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
