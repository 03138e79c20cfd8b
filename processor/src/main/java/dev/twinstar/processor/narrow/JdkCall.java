package dev.twinstar.processor.narrow;

import dev.twinstar.processor.narrow.AbstractValue.Kind;
import java.util.List;

/** One call of a JDK method, and the words in which its summary is written. Argument 0 is the receiver, if any. */
record JdkCall(Calls calls, Context context, String callee, List<ValueSet> arguments) {
    ValueSet argument(int index) {
        return arguments.get(index);
    }

    /** What the receiver holds. */
    ValueSet elements() {
        return elementsOf(argument(0));
    }

    /** The list that the receiver, which is a page, keeps its items in. */
    ValueSet items() {
        return argument(0).withPagesOpened();
    }

    /** Any container may give null, as a map does for a missing key. */
    ValueSet elementsOf(ValueSet container) {
        return container
                .withPagesOpened()
                .flatMap(each -> each instanceof AbstractValue.Holder holder
                        ? holder.contents().values.or(ValueSet.NULL)
                        : each == AbstractValue.Plain.NULL ? ValueSet.NONE : escape(ValueSet.of(each)));
    }

    /** Adds to the receiver, and gives what it then holds. */
    ValueSet add(ValueSet elements) {
        return addTo(argument(0), elements);
    }

    ValueSet addTo(ValueSet container, ValueSet elements) {
        for (AbstractValue each : container.all()) {
            if (each instanceof AbstractValue.Holder holder && holder.kind() != Kind.ENTRY) {
                calls.heap.add(holder.contents(), elements);
            } else if (each != AbstractValue.Plain.NULL) {
                escape(elements);
            }
        }
        return elementsOf(container);
    }

    /** Another view of the first argument's elements. */
    ValueSet view(Kind kind) {
        return argument(0)
                .flatMap(each -> each instanceof AbstractValue.Holder holder
                        ? ValueSet.of(new AbstractValue.Holder(kind, holder.contents()))
                        : escape(ValueSet.of(each)));
    }

    ValueSet make(Kind kind, ValueSet elements) {
        HeapSlot slot = context.at(kind).slot();
        calls.heap.store(slot, elements);
        return ValueSet.of(new AbstractValue.Holder(kind, slot));
    }

    /** Calls the function that is argument {@code index}. */
    ValueSet apply(int index, ValueSet... passed) {
        return calls.apply(context.at(index), callee, argument(index), List.of(passed));
    }

    /** Combines values two at a time by a function, and gives all that may come of it. */
    ValueSet fold(int function, ValueSet values) {
        HeapSlot partial = context.at("fold").slot();
        calls.heap.store(partial, values);
        calls.heap.store(partial, apply(function, partial.values, partial.values));
        return partial.values;
    }

    /** A function that the JDK makes of this call's arguments, which come first in each call of it. */
    ValueSet closure(String method, AbstractValue.Body body) {
        return calls.close(context.at("closure"), method, true, body, arguments);
    }

    /** The JDK hashes, compares or prints the value, or hands it to code that is not known. */
    ValueSet escape(ValueSet value) {
        return calls.unknown(callee, List.of(value));
    }

    /** The result is a primitive or nothing, so only the effects of computing these count. */
    ValueSet only(ValueSet... effects) {
        return ValueSet.FOREIGN;
    }
}
