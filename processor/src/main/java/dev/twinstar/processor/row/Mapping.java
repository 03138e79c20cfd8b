package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;

/** How a Java type is stored in one column. */
public sealed interface Mapping {
    /** The type that is bound or read, boxed. */
    TypeName type();

    /** Whether a value of the declared type can be made from what is stored. */
    default boolean readable() {
        return true;
    }

    /** Whether the column is an array. */
    default boolean isArray() {
        return false;
    }

    /** {@code constant} is a field of {@code Values}. */
    record BuiltIn(TypeName type, String constant) implements Mapping {}

    /** Bound by the class of each value; {@code added} are the types beyond the built-in ones. */
    record Any(List<Mapping> added, boolean readable) implements Mapping {
        @Override
        public TypeName type() {
            return ClassName.get(Object.class);
        }
    }

    record ByName(TypeName type) implements Mapping {}

    record Document(TypeName type, boolean readable) implements Mapping {}

    record Wrapped(TypeName type, String component, boolean optional, Mapping stored, boolean readable)
            implements Mapping {
        @Override
        public boolean isArray() {
            return stored.isArray();
        }
    }

    record Converted(TypeName type, ClassName converter, Mapping stored, boolean readable) implements Mapping {
        @Override
        public boolean isArray() {
            return stored.isArray();
        }
    }

    record Many(TypeName type, Container container, Mapping element) implements Mapping {
        @Override
        public boolean readable() {
            return container != Container.ITERABLE && element.readable();
        }

        @Override
        public boolean isArray() {
            return true;
        }
    }

    /** A record in the list of {@code (a, b) IN}. */
    record Tuple(TypeName type, List<RecordModel.Field> components) implements Mapping {
        @Override
        public boolean readable() {
            return false;
        }
    }

    enum Container {
        LIST,
        SET,
        ARRAY,
        ITERABLE
    }
}
