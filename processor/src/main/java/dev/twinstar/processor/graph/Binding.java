package dev.twinstar.processor.graph;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import javax.lang.model.type.TypeMirror;

/** Where a value comes from. */
public sealed interface Binding {
    /** The name that was bound, or the argument as it could be written. */
    String name();

    TypeMirror type();

    /** A parameter of the method that makes the call. */
    record FromParameter(Parameter parameter) implements Binding {
        @Override
        public String name() {
            return parameter.name();
        }

        @Override
        public TypeMirror type() {
            return parameter.type();
        }
    }

    /** The result of a method, whose own call is among the {@link Binder#inputs}. */
    record FromInput(Method method, String name, TypeMirror type) implements Binding {
        /** For a call whose parameters are all bound by name. */
        public FromInput(Method method) {
            this(method, method.name(), method.type().getReturnType());
        }
    }

    /** A value that is written in the step. */
    record FromLiteral(String name, TypeMirror type, CodeBlock code) implements Binding {}

    /** Each element of a collection in turn. */
    record FromElement(Binding collection, TypeMirror type) implements Binding {
        @Override
        public String name() {
            return "each " + collection.name();
        }
    }

    /**
     * A value that a rule works out anew for each call.
     *
     * @param chunked whether it is a collection of the values of many rows
     * @param code empty until the call is written
     */
    record FromRule(TypeMirror type, boolean chunked, CodeBlock code) implements Binding {
        public FromRule(TypeMirror type, boolean chunked) {
            this(type, chunked, CodeBlock.of(""));
        }

        @Override
        public String name() {
            return "";
        }
    }

    /** What a handled call returned or threw. With {@code absent}, the call ended the other way and the value is null. */
    record FromOutcome(String name, TypeMirror type, boolean absent) implements Binding {}
}
