package dev.twinstar.processor.statement;

import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClassReader;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds what the {@code T} of <code>${T}</code> names: a type variable of the method's interface, or a row type. */
record RowTypeFinder(ReaderContext tools, Method method) {
    /** Whether a splice of this name could be a parameter, or a component of one. Those come first. */
    boolean isParameter(String name) {
        return method.parameters().stream()
                .anyMatch(parameter -> parameter.name().equals(name)
                        || Mirrors.parts(parameter.type())
                                .flatMap(type -> RowClassReader.properties(type, tools.mirrors()).stream())
                                .anyMatch(property -> property.name().equals(name)));
    }

    /** Null if the name is unknown. A type variable's value is as the generated class sees it, and may be no row type. */
    @Nullable
    TypeMirror find(String name) {
        for (TypeParameterElement own : method.element().getTypeParameters()) {
            if (own.getSimpleName().contentEquals(name)) {
                return own.asType();
            }
        }
        TypeElement declarer = Mirrors.ownerOf(method.element());
        List<? extends TypeParameterElement> variables = declarer.getTypeParameters();
        for (int i = 0; i < variables.size(); i++) {
            if (variables.get(i).getSimpleName().contentEquals(name)) {
                List<? extends TypeMirror> arguments =
                        tools.mirrors().argumentsAs(tools.mirrors().subject().asType(), declarer);
                return arguments.isEmpty() ? variables.get(i).asType() : arguments.get(i);
            }
        }
        return named(name, declarer);
    }

    /** Only types that the interface mentions count, since a build tool compiles it again only when one of those changes. */
    private @Nullable TypeMirror named(String name, TypeElement declarer) {
        TypeElement imported = tools.settings().imports().get(name);
        if (imported != null) {
            return imported.asType();
        }
        List<TypeMirror> found = Stream.<List<? extends TypeMirror>>of(
                        List.of(method.element().getReturnType()),
                        method.element().getParameters().stream()
                                .map(Element::asType)
                                .toList(),
                        declarer.getInterfaces())
                .flatMap(List::stream)
                .flatMap(Mirrors::parts)
                .filter(type -> type instanceof DeclaredType declared
                        && declared.asElement().getSimpleName().contentEquals(name))
                .toList();
        return found.stream().map(Mirrors::elementOf).distinct().count() == 1 ? found.get(0) : null;
    }
}
