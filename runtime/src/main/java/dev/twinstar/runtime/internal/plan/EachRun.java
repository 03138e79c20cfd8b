package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.spi.Each;
import dev.twinstar.runtime.spi.Reads;
import dev.twinstar.runtime.spi.Step;
import dev.twinstar.runtime.spi.Turns;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a step over the elements of a collection. Each method gives the results in the elements' order. */
final class EachRun<E extends @Nullable Object, R extends @Nullable Object> {
    /** How many elements run at once where the plan does not say. */
    private static final int AT_ONCE = 16;

    private final Frame frame;
    private final Each<E, R> each;
    private final List<E> elements;

    /** Each thread sets places of its own, and they are read only after all have been joined. */
    private final List<R> results;

    @SuppressWarnings("NullAway") // every place is set before the results are given out
    EachRun(Frame frame, Each<E, R> each) {
        this.frame = frame;
        this.each = each;
        this.elements = copyOfElements(each);
        this.results = new ArrayList<>(Collections.nCopies(elements.size(), null));
    }

    /** A step may change the collection, so it is read before any has run. */
    @SuppressWarnings("unchecked") // the processor has checked the type of the elements
    private static <E extends @Nullable Object> List<E> copyOfElements(Each<E, ?> each) {
        Object source = Objects.requireNonNull(
                each.elements(), () -> each.source() + " is null, so " + each.step() + " cannot run for each element");
        List<E> copy = new ArrayList<>();
        if (source instanceof Iterable<?> iterable) {
            iterable.forEach(element -> copy.add((E) element));
        } else {
            IntStream.range(0, Array.getLength(source)).forEach(i -> copy.add((E) Array.get(source, i)));
        }
        return copy;
    }

    /** A few workers take the elements in order, so there is no task or thread for each. */
    List<R> parallel() {
        Turns turns = each.turns();
        int workers = Math.min(elements.size(), turns == null ? AT_ONCE : turns.atOnce());
        Executor executor = workers > 1 ? frame.host.executor() : null;
        if (executor == null) {
            return ordered();
        }
        Branch branch = new Branch(frame.name);
        Outcomes outcomes = new Outcomes(branch, elements.size());
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement();
                    i < elements.size() && !branch.isCancelled();
                    i = next.getAndIncrement()) {
                outcomes.run(step(i), frame);
            }
        };
        Fork.start(branch, Collections.nCopies(workers, worker), executor).join();
        outcomes.throwIfIncomplete();
        return Collections.unmodifiableList(results);
    }

    List<R> ordered() {
        frame.ordered(IntStream.range(0, elements.size()).mapToObj(this::step).toArray(Step[]::new));
        return Collections.unmodifiableList(results);
    }

    List<R> sequential(Reads reads) {
        frame.sequential(IntStream.range(0, elements.size())
                .mapToObj(i -> Step.reading(reads, step(i)))
                .toArray(Step[]::new));
        return Collections.unmodifiableList(results);
    }

    private Step step(int index) {
        Step call = plan -> {
            Frame running = (Frame) plan;
            ElementInputs element = new ElementInputs();
            try {
                running.forElement(element, frame.isParallel())
                        .runListed(
                                new StepListeners.Started(
                                        each.plan(), each.step(), elements.get(index), index, elements.size()),
                                step -> results.set(index, each.work().run(step, elements.get(index))));
            } finally {
                element.inputs.clear();
            }
        };
        Turns turns = each.turns();
        return turns == null ? call : turns.taking(call);
    }
}
