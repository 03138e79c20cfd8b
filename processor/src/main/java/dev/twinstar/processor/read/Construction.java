package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/** How generated code makes an instance of a {@link RowClass}. A property is given by its index among that class's properties. */
public sealed interface Construction {
    /** In the place of a property's index, for a parameter that stands for a transient field. */
    int TRANSIENT = -1;

    DeclaredType type();

    /** Notes that generated code will make an instance. False after reporting that it cannot. */
    default boolean require(Site use, Mirrors mirrors) {
        return true;
    }

    /** A property, and the setter, field or builder's method that takes it. */
    record Assignment(int property, Element target) {}

    /**
     * A constructor or static method is called, and then the properties that it does not take are assigned.
     *
     * @param creator null for a record's canonical constructor
     * @param arguments the property for each parameter
     */
    record Call(
            DeclaredType type,
            @Nullable ExecutableElement creator,
            List<Integer> arguments,
            List<Assignment> assignments)
            implements Construction {
        @Override
        public boolean require(Site use, Mirrors mirrors) {
            mirrors.calls().add(this);
            return true;
        }
    }

    /** The static method {@code start} gives a builder, which takes every property before its {@code build()} is called. */
    record Builder(DeclaredType type, ExecutableElement start, List<Assignment> steps) implements Construction {}

    /** No instance can be made. The class can still be written, or sorted by. */
    record Impossible(DeclaredType type, String reasons) implements Construction {
        @Override
        public boolean require(Site use, Mirrors mirrors) {
            mirrors.report().add(use, Message.NOT_CONSTRUCTIBLE, type, reasons);
            return false;
        }
    }
}
