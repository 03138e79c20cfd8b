package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.spi.Input;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The inputs that some steps share, each found by its method and by what its parameters are bound to. */
final class SharedInputs {
    private final Map<Key, SharedInput> shared = new ConcurrentHashMap<>();

    /** These two last for the whole call of the outermost plan. */
    private final Map<Key, Object> shapes;

    private final Map<Object, SharedInput> independent;

    private record Key(String method, List<Object> bindings) {}

    SharedInputs() {
        this(new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
    }

    private SharedInputs(Map<Key, Object> shapes, Map<Object, SharedInput> independent) {
        this.shapes = shapes;
        this.independent = independent;
    }

    /** A new set of inputs, which shares only the independent ones with this set. */
    SharedInputs afresh() {
        return new SharedInputs(shapes, independent);
    }

    /** Each binding is a shared input, an element, an outcome, a literal, or the name of a parameter of the outermost plan. */
    SharedInput of(Input<?> input, List<Object> bindings) {
        List<Object> boundShapes = bindings.stream()
                .map(bound -> bound instanceof SharedInput shared ? shared.shape : bound)
                .toList();
        ElementInputs element = ElementInputs.innermost(boundShapes);
        Object shape = shapes.computeIfAbsent(
                new Key(input.method(), boundShapes), key -> element == null ? new Object() : element.newShape());
        if (input.isIndependent()) {
            return independent.computeIfAbsent(shape, SharedInput::new);
        }
        Key key = new Key(input.method(), bindings);
        return element == null
                ? shared.computeIfAbsent(key, absent -> new SharedInput(shape))
                : element.inputs.computeIfAbsent(List.of(this, key), absent -> new SharedInput(shape));
    }
}
