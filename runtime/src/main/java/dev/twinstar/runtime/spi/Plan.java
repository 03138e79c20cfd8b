package dev.twinstar.runtime.spi;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the steps at one place in a running plan share. Whatever a step throws comes out as it is, so the generated
 * method must declare the checked exceptions.
 */
public interface Plan {
    void parallel(Step... steps);

    /**
     * Evaluates plain queries in one round trip, if the database can and they would run on one connection anyway. Not if
     * the methods may be {@code overridden}, since the queries are prepared without calling them.
     */
    Plan together(boolean overridden, Input<?>... queries);

    /** The same, even if each could have a connection of its own. */
    Plan oneTrip(boolean overridden, Input<?>... queries);

    void ordered(Step... steps);

    void sequential(Step... steps);

    /** Runs a step that a plan lists, and tells the step listeners. The plan's name has its interface in front. */
    void runListed(String plan, String method, Step step);

    /** Begins a call that takes these inputs, none of which is a stream. */
    CallInputs taking(Input<?>... inputs);

    /** Runs a step for some elements at once. This and the next two give the results in the elements' order. */
    <E extends @Nullable Object, R extends @Nullable Object> List<R> parallelEach(Each<E, R> each);

    <E extends @Nullable Object, R extends @Nullable Object> List<R> orderedEach(Each<E, R> each);

    <E extends @Nullable Object, R extends @Nullable Object> List<R> sequentialEach(Each<E, R> each);

    /** A new bound on how many steps run at once. */
    Turns turns(int atOnce);

    /** An input's value, which is evaluated unless it has been here. */
    <T extends @Nullable Object> T get(Input<T> input);

    /** The same, seen through a view unless it is null. */
    <T, V> @Nullable V get(Input<T> input, Function<T, V> view);

    /** For a method that gets an input as an argument, so that what is made of either is known to be the same. */
    Plan passing(String parameter, Input<?> input);

    /**
     * The same for any arguments. The name of each parameter is followed by its binding, as an {@link Input} has them. All are
     * looked up before any is passed, since two parameters may swap their names.
     */
    Plan passingAll(Object... parametersAndBindings);

    /** For a handler that gets an outcome, which is the same as no other value. */
    Plan passingOutcome(String parameter);

    /**
     * Makes a call of a public method that starts a plan, so that an override of it runs. If the call reaches the generated
     * method with the same arguments, that method {@linkplain #orEnclosing joins} this plan.
     */
    <T extends @Nullable Object> T nest(
            Object receiver, String method, @Nullable Object[] arguments, Input.Work<T> call);

    /** For a plan that has just started: the plan that is {@linkplain #nest nesting} this call, or else this one. */
    Plan orEnclosing(Object receiver, @Nullable Object[] arguments);

    /** For a transaction, which must do its own reading: only independent inputs are shared with this. */
    Plan afresh();

    /** Says what the steps read of the queries that they share. */
    Plan fetching(Reads reads);

    /** What is read here of a query's rows; null for all. */
    @Nullable
    Projection reads(String query);

    <T extends @Nullable Object> Handlers<T> when();
}
