package dev.twinstar.processor.narrow;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/** All that a local or stack slot may hold. A primitive holds nothing, and only has a size. */
record ValueSet(int size, Set<AbstractValue> all) implements Value {
    static final ValueSet NONE = new ValueSet(1, Set.of());
    static final ValueSet NULL = of(AbstractValue.Plain.NULL);
    static final ValueSet FOREIGN = of(AbstractValue.Plain.FOREIGN);

    static ValueSet of(AbstractValue value) {
        return new ValueSet(1, Set.of(value));
    }

    /** A value of a type that comes from somewhere unknown. */
    static ValueSet unknown(Type type) {
        return FOREIGN.as(type);
    }

    /** The same, fitted to a declared type. */
    ValueSet as(Type type) {
        return type.getSort() >= Type.ARRAY
                ? new ValueSet(1, all)
                : new ValueSet(Math.max(1, type.getSize()), Set.of());
    }

    /** The order is kept, so that a build's report is the same every time. */
    ValueSet or(ValueSet other) {
        if (all.containsAll(other.all)) {
            return this;
        }
        Set<AbstractValue> both = new LinkedHashSet<>(all);
        both.addAll(other.all);
        return new ValueSet(1, both);
    }

    ValueSet flatMap(Function<AbstractValue, ValueSet> each) {
        return all.stream().map(each).reduce(NONE, ValueSet::or);
    }

    /** The same, with each page replaced by the list of its items. */
    ValueSet withPagesOpened() {
        return flatMap(each -> each instanceof AbstractValue.Holder holder && holder.kind() == AbstractValue.Kind.PAGE
                ? holder.contents().values
                : of(each));
    }

    /** Whether it may be anything that leads to a row, now or later. */
    boolean isFollowed() {
        return !all.stream().allMatch(AbstractValue.Unrelated.class::isInstance);
    }

    @Override
    public int getSize() {
        return size;
    }
}
