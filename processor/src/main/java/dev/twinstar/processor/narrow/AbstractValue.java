package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.internal.link.Assumption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/** What a reference may be, as far as the rows of one call are concerned. */
sealed interface AbstractValue {
    /** Null, or an object that holds none of the rows but ones that have escaped. */
    sealed interface Unrelated extends AbstractValue {}

    enum Plain implements Unrelated {
        NULL,
        /** An object of which nothing is known. Its methods may do anything. */
        FOREIGN
    }

    /**
     * An object that is at hand before the query is sent and cannot be exchanged afterwards, so its class can be checked.
     *
     *
     * @param path final fields, each as its class's binary name, a dot and its own name
     * @param declared its declared type, or empty
     */
    record Stable(Root root, List<String> path, String declared) implements Unrelated {}

    /**
     * Where a path of final fields starts: a parameter, a local variable, or a static field.
     *
     * @param store for a local variable, the one instruction that gives it the object
     */
    record Root(int variable, @Nullable AbstractInsnNode store) {
        static final Root STATIC = new Root(Assumption.STATIC, null);
    }

    /** An object of exactly this class. */
    record Made(String type) implements Unrelated {}

    /** One of the call's rows, or a row nested in one. */
    record Row(RowShape shape) implements AbstractValue {}

    /** A row in generic code, which can hand it on but knows none of its components. */
    enum Opaque implements AbstractValue {
        ROW;

        /** Stands for all of its columns. */
        static final String COLUMNS = "*";
    }

    /**
     * A container of the JDK's own making, or a page. Its views share its slot. Of a map, the slot holds the values, and of a
     * page the list of its items.
     */
    record Holder(Kind kind, HeapSlot contents) implements AbstractValue {}

    /** An object of exactly this class, whose fields are followed because rows are put in them. */
    record Instance(String type, Fields fields) implements AbstractValue {}

    /** A slot for each of an instance's fields that has been used so far. */
    final class Fields {
        final Map<String, HeapSlot> byName = new LinkedHashMap<>();

        @Nullable
        String escaped;
    }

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
        ENTRY,
        /** A page, slice or window. */
        PAGE
    }
}
