package dev.twinstar.runtime.spi;

/** One call that a plan makes. */
@FunctionalInterface
public interface Step {
    void run(Plan step) throws Throwable;

    /** A step of which listeners are told. */
    static Step listed(String plan, String method, Step call) {
        return step -> step.runListed(plan, method, call);
    }

    /** A step of a sequential plan, which has its queries to itself. */
    static Step reading(Reads reads, Step reader) {
        return step -> reader.run(step.fetching(reads));
    }

    /** Parallel steps of which one would hold a transaction while it waited for an input that another evaluates. */
    static Step oneAfterAnother(Step... steps) {
        return step -> step.ordered(steps);
    }

    /** A step that only takes an input's value, and so needs no thread once that is known. */
    record Taking(Input<?> input, Step taker) implements Step {
        @Override
        public void run(Plan step) throws Throwable {
            taker.run(step);
        }
    }
}
