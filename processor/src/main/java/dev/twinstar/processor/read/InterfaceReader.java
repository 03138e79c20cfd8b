package dev.twinstar.processor.read;

import com.palantir.javapoet.NameAllocator;
import dev.twinstar.Param;
import dev.twinstar.Transaction;
import dev.twinstar.When;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.model.QueriesInterface;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads a {@code @Queries} interface: the methods that its class must implement. */
public final class InterfaceReader {
    private final TypeElement element;
    private final Mirrors mirrors;
    private final Nullness nullness;
    private final Report report;

    /** Sorted, because compilers differ in the order of members, and the output must not. */
    private final Map<String, List<ExecutableElement>> byName = new TreeMap<>();

    public InterfaceReader(TypeElement element, Mirrors mirrors, Nullness nullness) {
        this.element = element;
        this.mirrors = mirrors;
        this.nullness = nullness;
        this.report = mirrors.report();
    }

    public QueriesInterface read() {
        if (element.getModifiers().contains(Modifier.SEALED)) {
            report.add(element, Message.SEALED, element.getSimpleName());
        }
        mirrors.mention(element.asType(), Site.of(element));
        requireSupertypes(element);
        int errors = report.errors();
        checkKotlin(element);
        if (report.errors() > errors) {
            // What Java sees of such a function would only cause more errors.
            return new QueriesInterface(element, List.of(), List.of());
        }
        for (ExecutableElement member :
                ElementFilter.methodsIn(mirrors.elements().getAllMembers(element))) {
            if (Mirrors.ownerOf(member).getKind() == ElementKind.INTERFACE && !isInObject(member)) {
                byName.computeIfAbsent(member.getSimpleName().toString(), name -> new ArrayList<>())
                        .add(member);
            }
        }
        addStaticsAbove(element);
        return new QueriesInterface(element, methods(Mirrors::isAbstract), methods(InterfaceReader::isWrapped));
    }

    private void checkKotlin(TypeElement type) {
        Kotlin.checkImplementable(type, report);
        type.getInterfaces()
                .forEach(base -> checkKotlin((TypeElement) mirrors.types().asElement(base)));
    }

    /** Static methods are not inherited, but an inherited plan may name them. */
    private void addStaticsAbove(TypeElement type) {
        for (TypeMirror supertype : type.getInterfaces()) {
            TypeElement base = (TypeElement) mirrors.types().asElement(supertype);
            if (mirrors.isReachable(base)) {
                ElementFilter.methodsIn(base.getEnclosedElements()).stream()
                        .filter(member -> member.getModifiers().contains(Modifier.STATIC))
                        .collect(Collectors.groupingBy(
                                member -> member.getSimpleName().toString()))
                        .forEach(byName::putIfAbsent);
            }
            addStaticsAbove(base);
        }
    }

    private static boolean isWrapped(ExecutableElement member) {
        return member.isDefault()
                ? Annotated.has(member, Transaction.class) || Annotated.has(member, When.class)
                : Kotlin.classWithBody(member).isPresent();
    }

    /** The names of all its methods but those of {@code Object}. Ask after reading. */
    public Set<String> callableNames() {
        return byName.keySet();
    }

    public List<ExecutableElement> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** The methods of one name that the generated class can call. */
    public List<Method> callable(QueriesInterface read, String name) {
        List<Method> others = methods(
                named(name),
                member -> !isWrapped(member)
                        && Collections.disjoint(member.getModifiers(), Set.of(Modifier.ABSTRACT, Modifier.PRIVATE)));
        return Stream.concat(
                        read.methods()
                                .filter(method ->
                                        method.element().getSimpleName().contentEquals(name)),
                        others.stream())
                .toList();
    }

    private static void requireSupertypes(TypeElement element) {
        for (TypeMirror supertype : element.getInterfaces()) {
            MissingType.check(supertype);
            requireSupertypes((TypeElement) ((DeclaredType) supertype).asElement());
        }
    }

    private List<Method> methods(Predicate<ExecutableElement> wanted) {
        return byName.values().stream()
                .flatMap(overloads -> methods(overloads, wanted).stream())
                .toList();
    }

    private List<Method> methods(List<ExecutableElement> overloads, Predicate<ExecutableElement> wanted) {
        List<Method> kept = new ArrayList<>();
        overloads.stream()
                .filter(wanted)
                .filter(member -> overloads.stream().noneMatch(other -> overrides(other, member)))
                .map(member -> method(member))
                .sorted(Comparator.comparing(Method::signature)
                        .thenComparing(
                                method -> Mirrors.ownerOf(method.element()).toString()))
                .forEach(method -> merge(kept, method));
        return kept;
    }

    private boolean overrides(ExecutableElement overrider, ExecutableElement overridden) {
        return mirrors.elements().overrides(overrider, overridden, Mirrors.ownerOf(overrider));
    }

    /** Whether every class has the method already. */
    public static boolean isInObject(ExecutableElement method) {
        List<? extends VariableElement> parameters = method.getParameters();
        return switch (method.getSimpleName().toString()) {
            case "toString", "hashCode" -> parameters.isEmpty();
            case "equals" ->
                parameters.size() == 1 && Mirrors.is(parameters.get(0).asType(), Object.class);
            default -> false;
        };
    }

    /** Unrelated interfaces may declare the same method, which is then implemented once. */
    private void merge(List<Method> kept, Method method) {
        for (int i = 0; i < kept.size(); i++) {
            Method twin = kept.get(i);
            if (mirrors.types().isSubsignature(twin.type(), method.type())) {
                Method annotated = statement(twin).isEmpty() ? method : twin;
                Method narrower = mirrors.types()
                                .isSubtype(
                                        method.type().getReturnType(),
                                        twin.type().getReturnType())
                        ? method
                        : twin;
                kept.set(i, new Method(annotated.element(), narrower.type(), annotated.parameters()));
                if (!statement(twin).isEmpty()
                        && !statement(method).isEmpty()
                        && !statement(method).equals(statement(twin))) {
                    report.add(
                            element,
                            Message.INHERITED_TWICE,
                            method.signature(),
                            Mirrors.ownerOf(twin.element()).getSimpleName(),
                            Mirrors.ownerOf(method.element()).getSimpleName());
                }
                return;
            }
        }
        kept.add(method);
    }

    /** Twinstar's annotations on a method, and the names that they can refer to. */
    private static List<String> statement(Method method) {
        return method.element().getAnnotationMirrors().stream()
                .map(Object::toString)
                .filter(annotation -> annotation.startsWith("@dev.twinstar."))
                .map(annotation -> annotation + method.signature())
                .toList();
    }

    private Method method(ExecutableElement element) {
        ExecutableType type =
                (ExecutableType) mirrors.types().asMemberOf((DeclaredType) this.element.asType(), element);
        type.getThrownTypes().forEach(thrown -> mirrors.mention(thrown, Site.of(element)));
        mirrors.mention(element);
        mirrors.mention(type.getReturnType(), Site.of(element));
        NameAllocator javaNames = new NameAllocator();
        List<Parameter> parameters = new ArrayList<>();
        for (int i = 0; i < element.getParameters().size(); i++) {
            VariableElement parameter = element.getParameters().get(i);
            TypeMirror parameterType = type.getParameterTypes().get(i);
            mirrors.mention(parameterType, Site.of(parameter));
            String declared = parameter.getSimpleName().toString();
            String name = name(parameter, Kotlin.parameterName(element, i).orElse(declared));
            if (parameters.stream().anyMatch(earlier -> earlier.name().equals(name))) {
                report.add(parameter, Message.DUPLICATE_PARAMETER, name);
            }
            String javaName = javaNames.newName(Parameter.isMadeUp(declared) ? name : declared);
            parameters.add(new Parameter(parameter, parameterType, name, javaName, nullness.ofParameter(element, i)));
        }
        return new Method(element, type, List.copyOf(parameters));
    }

    private String name(VariableElement parameter, String declared) {
        Annotated param = Annotated.find(parameter, Param.class);
        if (param != null && Identifier.isPlain(param.string("value"))) {
            return param.string("value");
        }
        if (param != null) {
            report.add(param.site("value"), Message.INVALID_PARAMETER_NAME, param.string("value"));
        }
        return declared;
    }
}
