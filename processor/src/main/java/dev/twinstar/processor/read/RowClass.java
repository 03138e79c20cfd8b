package dev.twinstar.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * A class whose instances can be rows: the properties that it has, and how it is made from their values. It says nothing of
 * columns, so plans and rules use it too. {@link RowClassReader} makes it.
 */
public record RowClass(List<Property> properties, Construction construction) {
    /**
     * A named value of a row. {@link Mirrors#typeIn} gives the type of its element.
     *
     * @param getter the name of the method that returns it
     * @param element what carries its annotations, and where its mistakes are reported
     */
    public record Property(String name, String getter, Element element) {}

    /** How generated code makes an instance. */
    public sealed interface Construction {
        /** The expression for an instance, from one value for each property, in their order. */
        CodeBlock create(List<CodeBlock> values);
    }

    /** A constructor that takes every property. */
    record Constructor(TypeElement type) implements Construction {
        @Override
        public CodeBlock create(List<CodeBlock> values) {
            String diamond = type.getTypeParameters().isEmpty() ? "" : "<>";
            return CodeBlock.of("new $T$L($L)", ClassName.get(type), diamond, CodeBlock.join(values, ", "));
        }
    }
}
