package dev.twinstar.processor.narrow;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/** All that a local or stack slot may hold. A primitive holds nothing, and only has a size. */
record Things(int size, Set<Thing> all) implements Value {
    static final Things NONE = new Things(1, Set.of());
    static final Things NULL = of(Thing.Plain.NULL);
    static final Things FOREIGN = of(Thing.Plain.FOREIGN);

    static Things of(Thing thing) {
        return new Things(1, Set.of(thing));
    }

    /** A value of a type that comes from somewhere unknown. */
    static Things unknown(Type type) {
        return FOREIGN.as(type);
    }

    /** The same, fitted to a declared type. */
    Things as(Type type) {
        return type.getSort() >= Type.ARRAY ? new Things(1, all) : new Things(Math.max(1, type.getSize()), Set.of());
    }

    /** The order is kept, so that a build's report is the same every time. */
    Things or(Things other) {
        if (all.containsAll(other.all)) {
            return this;
        }
        Set<Thing> both = new LinkedHashSet<>(all);
        both.addAll(other.all);
        return new Things(1, both);
    }

    Things flatMap(Function<Thing, Things> each) {
        return all.stream().map(each).reduce(NONE, Things::or);
    }

    /** Whether it may be anything that leads to a row, now or later. */
    boolean isFollowed() {
        return !all.stream().allMatch(Thing.Plain.class::isInstance);
    }

    @Override
    public int getSize() {
        return size;
    }
}
