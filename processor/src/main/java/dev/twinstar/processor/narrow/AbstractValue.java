package dev.twinstar.processor.narrow;

import java.util.List;

/** What a reference may be, as far as the rows of one call are concerned. */
sealed interface AbstractValue {
    enum Plain implements AbstractValue {
        NULL,
        /** Any object that holds none of the rows, or only ones that have escaped. Its methods may do anything. */
        FOREIGN
    }

    /** One of the call's records, or a record nested in one. */
    record Row(RowShape shape) implements AbstractValue {}

    /** A container of the JDK's own making. Its views share its slot. Of a map, the slot holds the values. */
    record Holder(Kind kind, HeapSlot contents) implements AbstractValue {}

    /**
     * A lambda or method reference, or a comparator or collector that the JDK made of some.
     *
     * @param method the name and descriptor of the one method that runs the body
     * @param standard whether its interface is the JDK's, so that its other methods are known too
     */
    record Closure(String method, boolean standard, Body body, List<HeapSlot> captured) implements AbstractValue {}

    /** What calling a closure does. The call's arguments are what was captured, and then what was passed. */
    interface Body {
        ValueSet run(JdkCall call);
    }

    enum Kind {
        COLLECTION,
        ITERATOR,
        OPTIONAL,
        STREAM,
        MAP,
        ENTRY
    }
}
