package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.CallInputs;
import dev.twinstar.runtime.spi.Each;
import dev.twinstar.runtime.spi.Handlers;
import dev.twinstar.runtime.spi.Input;
import dev.twinstar.runtime.spi.Plan;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.Reads;
import dev.twinstar.runtime.spi.Step;
import dev.twinstar.runtime.spi.Turns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The inputs and column choices that the steps at one level of a running plan share. */
public final class Frame implements Plan {
    private static final Reads ALL_COLUMNS = Reads.of();

    final String name;
    final Host host;
    private final SharedInputs inputs;
    private final Reads reads;

    /** What each parameter stands for, unless that is the outermost plan's parameter of the same name. */
    private final Map<String, Object> passed;

    /** Without it, finding an input's shared value would take every path through the inputs behind it. */
    private final Map<Input<?>, SharedInput> found = new ConcurrentHashMap<>();

    /** These two are set only on a new copy, before any step has it, and further copies do not inherit them. */
    private boolean parallel;

    private @Nullable OpenedInputs opened;

    public Frame(String name, Host host) {
        this(name, host, new SharedInputs(), ALL_COLUMNS, Map.of());
    }

    private Frame(String name, Host host, SharedInputs inputs, Reads reads, Map<String, Object> passed) {
        this.name = name;
        this.host = host;
        this.inputs = inputs;
        this.reads = reads;
        this.passed = passed;
    }

    @Override
    public Plan together(boolean overridden, Input<?>... queries) {
        return !overridden && host.executor() == null ? fetchInOneTrip(queries) : this;
    }

    @Override
    public Plan oneTrip(boolean overridden, Input<?>... queries) {
        return !overridden ? fetchInOneTrip(queries) : this;
    }

    private Plan fetchInOneTrip(Input<?>[] inputs) {
        Consumer<List<Host.Query>> pipeline = host.pipeline();
        if (pipeline == null) {
            return this;
        }
        new Prefetch(this).run(inputs, pipeline);
        return this;
    }

    /** How many of the steps do more than take a value that is there. */
    private int busy(Step[] steps) {
        int busy = 0;
        for (Step step : steps) {
            busy += step instanceof Step.Taking taking && shared(taking.input()).isKnown() ? 0 : 1;
        }
        return busy;
    }

    @Override
    public void parallel(Step... steps) {
        Executor executor = busy(steps) > 1 ? host.executor() : null;
        Frame shared = fetching(reads);
        shared.parallel = true;
        if (executor == null) {
            inOrder(steps, () -> shared);
            return;
        }
        Branch branch = new Branch(name);
        Outcomes outcomes = new Outcomes(branch, steps.length);
        List<Runnable> tasks = Arrays.stream(steps)
                .<Runnable>map(step -> () -> outcomes.run(step, shared))
                .toList();
        Fork.start(branch, tasks, executor).join();
        outcomes.throwIfIncomplete();
    }

    @Override
    public void ordered(Step... steps) {
        Frame shared = fetching(reads);
        inOrder(steps, () -> shared);
    }

    @Override
    public void sequential(Step... steps) {
        inOrder(steps, this::afresh);
    }

    @Override
    public <E extends @Nullable Object, R extends @Nullable Object> List<R> parallelEach(Each<E, R> each) {
        return new EachRun<>(this, each).parallel();
    }

    @Override
    public <E extends @Nullable Object, R extends @Nullable Object> List<R> orderedEach(Each<E, R> each) {
        return new EachRun<>(this, each).ordered();
    }

    @Override
    public <E extends @Nullable Object, R extends @Nullable Object> List<R> sequentialEach(Each<E, R> each) {
        return new EachRun<>(this, each).sequential(reads);
    }

    @Override
    public Turns turns(int atOnce) {
        return new BoundedTurns(name, atOnce);
    }

    private void inOrder(Step[] steps, Supplier<Frame> frames) {
        Branch branch = new Branch(name);
        branch.run(() -> {
            for (Step step : steps) {
                branch.check();
                frames.get().run(step);
            }
        });
    }

    /** Whether the steps that have this frame are those of a parallel plan. */
    boolean isParallel() {
        return parallel;
    }

    @Override
    public void runListed(String plan, String method, Step step) {
        runListed(new StepListeners.Started(plan, method, null, -1, 0), step);
    }

    void runListed(StepListeners.Started started, Step step) {
        host.listeners().around(started, () -> run(step));
    }

    Frame forElement(ElementInputs element, boolean inParallel) {
        Frame frame = passingAll(Each.ELEMENT, element);
        frame.parallel = inParallel;
        return frame;
    }

    @Override
    public CallInputs taking(Input<?>... taken) {
        return new PendingCall(this, List.of(taken));
    }

    /** For the one call that reads these streams. */
    Frame reading(OpenedInputs streams) {
        Frame frame = fetching(reads);
        frame.opened = streams;
        return frame;
    }

    void run(Step step) {
        try {
            step.run(this);
        } catch (Throwable failure) {
            throw Unchecked.rethrow(failure);
        }
    }

    @Override
    public <T extends @Nullable Object> T nest(
            Object receiver, String method, @Nullable Object[] arguments, Input.Work<T> call) {
        return new NestedCall(this, receiver, method, arguments).make(call);
    }

    @Override
    public Plan orEnclosing(Object receiver, @Nullable Object[] arguments) {
        return Objects.requireNonNullElse(NestedCall.claim(receiver, name, arguments), this);
    }

    @Override
    public Frame afresh() {
        return new Frame(name, host, inputs.afresh(), ALL_COLUMNS, passed);
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // a shared input holds the results of one method
    public <T extends @Nullable Object> T get(Input<T> input) {
        return (T)
                (opened != null && opened.has(input)
                        ? opened.get(input)
                        : shared(input).get(input.work(), this, host));
    }

    @Override
    public <T, V> @Nullable V get(Input<T> input, Function<T, V> view) {
        T value = get(input);
        return value == null ? null : view.apply(value);
    }

    SharedInput shared(Input<?> input) {
        SharedInput shared = found.get(input);
        if (shared == null) {
            List<Object> bindings = new ArrayList<>();
            for (Object bound : input.bindings()) {
                bindings.add(identity(bound));
            }
            shared = inputs.of(input, bindings);
            found.put(input, shared);
        }
        return shared;
    }

    private Object identity(Object binding) {
        return binding instanceof Input<?> input ? shared(input) : passed.getOrDefault(binding, binding);
    }

    @Override
    public Plan passing(String parameter, Input<?> input) {
        return passingAll(parameter, input);
    }

    @Override
    public Plan passingOutcome(String parameter) {
        return passingAll(parameter, new Object());
    }

    @Override
    public Frame passingAll(Object... parametersAndBindings) {
        Map<String, Object> more = new HashMap<>(passed);
        for (int i = 0; i < parametersAndBindings.length; i += 2) {
            more.put((String) parametersAndBindings[i], identity(parametersAndBindings[i + 1]));
        }
        return new Frame(name, host, inputs, reads, more);
    }

    @Override
    public Frame fetching(Reads read) {
        return new Frame(name, host, inputs, read, passed);
    }

    @Override
    public @Nullable Projection reads(String query) {
        return reads.from(query);
    }

    @Override
    public <T extends @Nullable Object> Handlers<T> when() {
        return new HandledCall<>(this);
    }
}
