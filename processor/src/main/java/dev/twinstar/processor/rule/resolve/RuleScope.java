package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Syntax;
import java.util.List;
import java.util.function.BiFunction;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What the names in a rule refer to. A method throws a {@link Mistake} where it cannot answer. */
public interface RuleScope {
    /**
     * A property of a row; its type is what an {@code Optional} holds, if it is one.
     *
     * @param access the Java that reads it, after a dot; empty if nothing does
     */
    record Component(String name, String access, TypeMirror type, boolean optional) {}

    /** The type of a source's rows. */
    TypeMirror rowsOf(String source);

    /** A source with arguments. {@code flatten} makes an expression of one, given the type that is wanted. */
    SourceCall call(
            String source, List<List<Syntax>> arguments, BiFunction<List<Syntax>, TypeMirror, Expression> flatten);

    /** Whether a source is a stream, and so may be too large to keep. */
    boolean isStream(String source);

    /** Null for a plain value. */
    @Nullable
    List<Component> componentsOf(TypeMirror type);

    /** Whether the type is a class and no record. Such a one is a plain value unless the rule asks for its properties. */
    boolean isPlainClass(TypeMirror type);

    /** Throws unless generated code can make a row of the type. */
    void requireConstruction(TypeMirror type);

    TypeMirror type(List<Syntax> written);

    /** The class that a simple name stands for, if it is known to. */
    @Nullable
    TypeElement classNamed(String name);

    /** The interface whose static method has the name, if any has. */
    @Nullable
    TypeElement ownerOfStatic(String method);

    /** What generated code calls a parameter; null if there is none of that name. Asking counts as a use. */
    @Nullable
    String parameter(String name);

    boolean isConstant(String name);

    /** Whether an expression can call a method of this name without saying whose it is. */
    boolean isMethod(String name);

    /** The type of the parameter or constant that generated code calls by this name; null if there is none. */
    @Nullable
    TypeMirror typeOfValue(String javaName);
}
