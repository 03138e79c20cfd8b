package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.RuleLexer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the classes that a rule names. The imports of its source file cannot be seen. */
public final class ClassNames {
    /** After the rule's own package, these need no import. */
    private static final List<String> PACKAGES =
            List.of("java.lang", "java.util", "java.util.stream", "java.math", "java.time");

    private static final Pattern PART = Pattern.compile("[^\\s<>,\\[\\]]+|\\[]|\\S");

    private final Method method;
    private final Map<String, TypeElement> imports;
    private final Mirrors mirrors;
    private final Map<String, Optional<TypeElement>> found = new HashMap<>();

    public ClassNames(Method method, Map<String, TypeElement> imports, Mirrors mirrors) {
        this.method = method;
        this.imports = imports;
        this.mirrors = mirrors;
    }

    @Nullable
    TypeElement find(String name) {
        return found.computeIfAbsent(
                        name,
                        key -> Optional.ofNullable(imports.get(key))
                                .or(() -> member(key))
                                .or(() -> inPackage(key)))
                .orElse(null);
    }

    private Optional<TypeElement> member(String name) {
        return Stream.iterate(
                        method.element().getEnclosingElement(),
                        TypeElement.class::isInstance,
                        Element::getEnclosingElement)
                .flatMap(around -> memberOf((TypeElement) around, name).stream())
                .findFirst();
    }

    private Optional<TypeElement> memberOf(TypeElement owner, String name) {
        return ElementFilter.typesIn(mirrors.elements().getAllMembers(owner)).stream()
                .filter(type -> type.getSimpleName().contentEquals(name))
                .findFirst();
    }

    private Optional<TypeElement> inPackage(String name) {
        String home = mirrors.elements()
                .getPackageOf(method.element())
                .getQualifiedName()
                .toString();
        return Stream.concat(Stream.of(home), PACKAGES.stream())
                .flatMap(prefix -> Stream.ofNullable(
                        mirrors.elements().getTypeElement(prefix.isEmpty() ? name : prefix + "." + name)))
                .filter(mirrors::isVisible)
                .findFirst();
    }

    /** A primitive, class or type variable, with its arguments and dimensions. */
    TypeMirror type(String written) {
        Deque<String> parts = new ArrayDeque<>(
                PART.matcher(written).results().map(MatchResult::group).toList());
        TypeMirror type = parts.size() > RuleLexer.DEEPEST ? null : read(parts);
        if (type == null || !parts.isEmpty()) {
            throw new Mistake(Message.UNKNOWN_TYPE, written);
        }
        return type;
    }

    private @Nullable TypeMirror read(Deque<String> parts) {
        TypeMirror type = parts.isEmpty() ? null : named(parts.remove());
        TypeElement generic = type == null ? null : Mirrors.elementOf(type);
        if (generic != null && !generic.getTypeParameters().isEmpty()) {
            List<TypeMirror> arguments = new ArrayList<>();
            for (int i = 0; i < generic.getTypeParameters().size(); i++) {
                TypeMirror argument = (i == 0 ? "<" : ",").equals(parts.poll()) ? read(parts) : null;
                if (argument == null || argument.getKind().isPrimitive()) {
                    return null;
                }
                arguments.add(argument);
            }
            boolean inner = generic.getNestingKind().isNested()
                    && !generic.getModifiers().contains(Modifier.STATIC);
            type = ">".equals(parts.poll()) && !inner
                    ? mirrors.types().getDeclaredType(generic, arguments.toArray(TypeMirror[]::new))
                    : null;
        }
        while (type != null && "[]".equals(parts.peek())) {
            parts.remove();
            type = mirrors.types().getArrayType(type);
        }
        return type;
    }

    private @Nullable TypeMirror named(String name) {
        for (TypeKind kind : TypeKind.values()) {
            if (kind.isPrimitive() && kind.name().toLowerCase(Locale.ROOT).equals(name)) {
                return mirrors.types().getPrimitiveType(kind);
            }
        }
        for (TypeVariable variable : method.type().getTypeVariables()) {
            if (variable.asElement().getSimpleName().contentEquals(name)) {
                return variable;
            }
        }
        if (!SourceVersion.isName(name)) {
            return null;
        }
        String[] path = name.split("\\.", -1);
        Optional<TypeElement> type = Optional.ofNullable(find(path[0]));
        for (String member : Arrays.asList(path).subList(1, path.length)) {
            type = type.flatMap(owner -> memberOf(owner, member));
        }
        return type.or(() -> Optional.ofNullable(mirrors.elements().getTypeElement(name)))
                .map(Element::asType)
                .orElse(null);
    }
}
