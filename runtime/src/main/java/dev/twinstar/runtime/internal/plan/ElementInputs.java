package dev.twinstar.runtime.internal.plan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Stands for one element of an {@code each} among an input's bindings, and holds the inputs that depend on it. They are dropped
 * when the element's step ends, so that a job over many files does not keep what it read from each.
 */
final class ElementInputs {
    private static final AtomicLong BEGUN = new AtomicLong();

    final Map<Object, SharedInput> inputs = new ConcurrentHashMap<>();
    private final long begun = BEGUN.incrementAndGet();

    /** The shape of an input that depends on the element. */
    private static final class Dependent {
        final ElementInputs element;

        Dependent(ElementInputs element) {
            this.element = element;
        }
    }

    Object newShape() {
        return new Dependent(this);
    }

    /** Of the elements that some bindings depend on, the one that began last, and so ends first. */
    static @Nullable ElementInputs innermost(List<Object> boundShapes) {
        ElementInputs innermost = null;
        for (Object shape : boundShapes) {
            Object bound = shape instanceof Dependent dependent ? dependent.element : shape;
            if (bound instanceof ElementInputs element && (innermost == null || element.begun > innermost.begun)) {
                innermost = element;
            }
        }
        return innermost;
    }
}
