package dev.twinstar.processor.narrow;

import dev.twinstar.processor.narrow.Thing.Kind;
import java.util.List;

/** One call of a JDK method, and the words in which its summary is written. Argument 0 is the receiver, if any. */
record Step(Calls calls, Context context, String callee, List<Things> arguments) {
    Things argument(int index) {
        return arguments.get(index);
    }

    /** What the receiver holds. */
    Things elements() {
        return elementsOf(argument(0));
    }

    /** Any container may give null, as a map does for a missing key. */
    Things elementsOf(Things container) {
        return container.flatMap(thing -> thing instanceof Thing.Holder holder
                ? holder.contents().things.or(Things.NULL)
                : thing == Thing.Plain.NULL ? Things.NONE : escape(Things.of(thing)));
    }

    /** Adds to the receiver, and gives what it then holds. */
    Things add(Things elements) {
        return addTo(argument(0), elements);
    }

    Things addTo(Things container, Things elements) {
        for (Thing thing : container.all()) {
            if (thing instanceof Thing.Holder holder && holder.kind() != Kind.ENTRY) {
                calls.heap.store(holder.contents(), elements);
            } else if (thing != Thing.Plain.NULL) {
                escape(elements);
            }
        }
        return elementsOf(container);
    }

    /** Another view of the first argument's elements. */
    Things view(Kind kind) {
        return argument(0)
                .flatMap(thing -> thing instanceof Thing.Holder holder
                        ? Things.of(new Thing.Holder(kind, holder.contents()))
                        : escape(Things.of(thing)));
    }

    Things make(Kind kind, Things elements) {
        Cell cell = context.at(kind).cell();
        calls.heap.store(cell, elements);
        return Things.of(new Thing.Holder(kind, cell));
    }

    /** Calls the function that is argument {@code index}. */
    Things apply(int index, Things... passed) {
        return calls.apply(context.at(index), callee, argument(index), List.of(passed));
    }

    /** Combines values two at a time by a function, and gives all that may come of it. */
    Things fold(int function, Things values) {
        Cell partial = context.at("fold").cell();
        calls.heap.store(partial, values);
        calls.heap.store(partial, apply(function, partial.things, partial.things));
        return partial.things;
    }

    /** A function that the JDK makes of this call's arguments, which come first in each call of it. */
    Things closure(String method, Thing.Body body) {
        return calls.close(context.at("closure"), method, true, body, arguments);
    }

    /** The JDK hashes, compares or prints the value, or hands it to code that is not known. */
    Things escape(Things value) {
        return calls.unknown(callee, List.of(value));
    }

    /** The result is a primitive or nothing, so only the effects of computing these count. */
    Things only(Things... effects) {
        return Things.FOREIGN;
    }
}
