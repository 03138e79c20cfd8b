package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.read.Construction;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.runtime.internal.value.BuiltInType;
import dev.twinstar.runtime.internal.value.Kind;
import java.util.List;

/** How a Java type is stored in one column. */
public sealed interface Mapping {
    /** The type that is bound or read, boxed. */
    TypeName type();

    /** Whether a value of the declared type can be made from what is stored. */
    default boolean readable() {
        return true;
    }

    /** What the database is given, or asked for. */
    Kind kind();

    default boolean isArray() {
        return kind() == Kind.ARRAY;
    }

    record BuiltIn(BuiltInType builtIn) implements Mapping {
        /** The name of its field in {@code Values}. */
        public String constant() {
            return builtIn.name();
        }

        @Override
        public TypeName type() {
            return TypeName.get(builtIn.javaType());
        }

        @Override
        public Kind kind() {
            return builtIn.codec().kind();
        }
    }

    /** Bound by the class of each value; {@code added} are the types beyond the built-in ones. */
    record Any(List<Mapping> added, boolean readable) implements Mapping {
        @Override
        public TypeName type() {
            return ClassName.get(Object.class);
        }

        @Override
        public Kind kind() {
            return Kind.OBJECT;
        }
    }

    record ByName(TypeName type) implements Mapping {
        @Override
        public Kind kind() {
            return Kind.ENUM;
        }
    }

    record Document(TypeName type, boolean readable) implements Mapping {
        @Override
        public Kind kind() {
            return Kind.JSON;
        }
    }

    record Wrapped(TypeName type, String component, boolean optional, Mapping stored, boolean readable)
            implements Mapping {
        @Override
        public Kind kind() {
            return stored.kind();
        }
    }

    record Converted(TypeName type, ClassName converter, CodeBlock instance, Mapping stored, boolean readable)
            implements Mapping {
        @Override
        public Kind kind() {
            return stored.kind();
        }
    }

    record Many(TypeName type, Container container, Mapping element) implements Mapping {
        @Override
        public boolean readable() {
            return container != Container.ITERABLE && element.readable();
        }

        @Override
        public Kind kind() {
            return Kind.ARRAY;
        }
    }

    /** A row that is bound as one of its properties. */
    record Member(TypeName type, RowClass.Property property, boolean optional, Mapping stored) implements Mapping {
        @Override
        public boolean readable() {
            return false;
        }

        @Override
        public Kind kind() {
            return stored.kind();
        }
    }

    /** A record in the list of {@code (a, b) IN}. Each of the {@code members} binds the record as one column. */
    record Tuple(TypeName type, List<Mapping> members) implements Mapping {
        @Override
        public boolean readable() {
            return false;
        }

        @Override
        public Kind kind() {
            return Kind.TUPLE;
        }
    }

    /** What an engine stores in one value, and JDBC cannot. */
    sealed interface Structure extends Mapping {
        @Override
        default Kind kind() {
            return Kind.OBJECT;
        }
    }

    record Fields(TypeName type, List<RecordModel.Field> components, Construction construction) implements Structure {}

    record Keyed(TypeName type, Mapping key, Mapping value) implements Structure {
        @Override
        public boolean readable() {
            return key.readable() && value.readable();
        }
    }

    /** A collection that is an element. */
    record Nested(TypeName type, Mapping collection) implements Structure {
        @Override
        public boolean readable() {
            return collection.readable();
        }
    }

    enum Container {
        LIST,
        SET,
        ARRAY,
        ITERABLE
    }
}
