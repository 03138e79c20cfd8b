package dev.twinstar.processor.statement;

import com.palantir.javapoet.ClassName;
import dev.twinstar.Scalar;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.runtime.internal.text.lex.JavaText;
import dev.twinstar.runtime.internal.text.lex.Reference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads {@code :{java}}. The compiler checks it later, in the generated class; here only its names are looked at. */
final class ExpressionReader {
    private final ReaderContext tools;
    private final Method method;
    private final PathResolver paths;

    ExpressionReader(ReaderContext tools, Method method, PathResolver paths) {
        this.tools = tools;
        this.method = method;
        this.paths = paths;
    }

    /** Null if there is nothing but space and comments. */
    @Nullable
    Argument read(String java) {
        String bare = JavaText.tokens(java).stream()
                .map(token -> token.startsWith("//") || token.startsWith("/*") ? " " : token)
                .collect(Collectors.joining())
                .strip();
        if (bare.isEmpty()) {
            return null;
        }
        List<String> tokens = JavaText.tokens(bare);
        Map<Integer, ClassName> imports = new HashMap<>();
        Set<TypeMirror> scalars = new LinkedHashSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (!standsAlone(tokens, i)) {
                continue;
            }
            Parameter parameter = neighbour(tokens, i, 1).equals("(") ? null : parameter(tokens.get(i));
            TypeElement imported = tools.settings().imports().get(tokens.get(i));
            if (parameter != null) {
                paths.useInExpression(parameter, java);
                tokens.set(i, parameter.javaName());
                findScalars(parameter.type(), scalars, new HashSet<>());
            } else if (imported != null) {
                imports.put(i, ClassName.get(imported));
                findScalars(tools.mirrors().types().erasure(imported.asType()), scalars, new HashSet<>());
            }
        }
        Source source = new Source.Expression(List.copyOf(tokens), Map.copyOf(imports));
        return new Argument(
                new Reference.Expression(java).name(), source, tools.values().any(scalars));
    }

    /** Whether the token is a name that no dot or {@code ::} comes before. */
    private static boolean standsAlone(List<String> tokens, int i) {
        boolean reference = i >= 2
                && neighbour(tokens, i, -1).equals(":")
                && String.join("", tokens.subList(Math.max(0, i - 4), i)).contains("::");
        return SourceVersion.isName(tokens.get(i)) && !neighbour(tokens, i, -1).equals(".") && !reference;
    }

    private static String neighbour(List<String> tokens, int from, int direction) {
        for (int i = from + direction; i >= 0 && i < tokens.size(); i += direction) {
            if (!tokens.get(i).isBlank()) {
                return tokens.get(i);
            }
        }
        return "";
    }

    private @Nullable Parameter parameter(String name) {
        return Stream.concat(
                        method.parameters().stream()
                                .filter(parameter -> parameter.name().equals(name)),
                        method.parameters().stream()
                                .filter(parameter -> parameter.javaName().equals(name)))
                .findFirst()
                .orElse(null);
    }

    /** The {@code @Scalar} records within a type, any of which the expression may give. */
    private void findScalars(TypeMirror declared, Set<TypeMirror> scalars, Set<Element> seen) {
        Mirrors mirrors = tools.mirrors();
        TypeMirror type =
                declared instanceof ArrayType array ? array.getComponentType() : mirrors.withoutWildcard(declared);
        TypeElement element = Mirrors.elementOf(type);
        if (element == null || !mirrors.isVisible(element)) {
            return;
        }
        ((DeclaredType) type).getTypeArguments().forEach(argument -> findScalars(argument, scalars, seen));
        if (Annotated.has(element, Scalar.class)) {
            scalars.add(type);
        } else if (RowClassReader.isRecord(type) && seen.add(element)) {
            for (RowClass.Property property : RowClassReader.components(element)) {
                findScalars(property.element().asType(), scalars, seen);
            }
        }
    }
}
