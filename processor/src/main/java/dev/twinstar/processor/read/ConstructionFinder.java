package dev.twinstar.processor.read;

import dev.twinstar.RowConstructor;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.model.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Chooses how a class is made. A way is accepted only if it gives every property its value. */
final class ConstructionFinder {
    private static final List<String> BUILDER_METHODS = List.of("", "set", "with");

    private final DeclaredType type;
    private final TypeElement element;
    private final PropertyFinder found;
    private final List<RowClass.Property> properties;
    private final List<String> names;
    private final Accessors accessors;
    private final Mirrors mirrors;

    /** Why each candidate was turned down. */
    private final List<String> reasons = new ArrayList<>();

    ConstructionFinder(DeclaredType type, PropertyFinder found, Mirrors mirrors) {
        this.type = type;
        this.element = (TypeElement) type.asElement();
        this.found = found;
        this.properties = found.properties();
        this.names = properties.stream().map(RowClass.Property::name).toList();
        this.accessors = found.accessors();
        this.mirrors = mirrors;
    }

    /** Whether an interface says how its instances are made. */
    static boolean isOffered(TypeElement type) {
        return Immutables.isOrigin(type)
                || builderIn(type) != null
                || type.getEnclosedElements().stream().anyMatch(member -> Annotated.has(member, RowConstructor.class));
    }

    Construction find() {
        List<ExecutableElement> marked = executables(element)
                .filter(member -> Annotated.has(member, RowConstructor.class))
                .toList();
        Construction chosen =
                marked.isEmpty() ? byConvention() : only(marked, "is one of several with @RowConstructor");
        if (chosen == null && reasons.isEmpty()) {
            reasons.add(
                    "it has no constructor that can be called from package " + mirrors.home() + ", and no builder()");
        }
        return chosen != null
                ? chosen
                : new Construction.Impossible(
                        type, reasons.stream().map(reason -> "\n  - " + reason).collect(Collectors.joining()));
    }

    private @Nullable Construction byConvention() {
        List<ExecutableElement> constructors = executables(element)
                .filter(member -> member.getKind() == ElementKind.CONSTRUCTOR && mirrors.isVisible(member))
                .toList();
        for (ExecutableElement constructor : constructors) {
            // The others that kotlinc makes from it would leave properties at their default values.
            if (KotlinRows.primaryParameters(constructor).isPresent()) {
                return call(constructor);
            }
        }
        Construction chosen = only(
                constructors.stream()
                        .filter(constructor -> constructor.getParameters().isEmpty())
                        .toList(),
                "");
        if (chosen == null) {
            chosen = only(
                    constructors.stream()
                            .filter(constructor -> !constructor.getParameters().isEmpty())
                            .toList(),
                    "is one of several constructors with parameters");
        }
        if (chosen == null) {
            chosen = builder();
        }
        return chosen != null
                ? chosen
                : only(executables(element).filter(this::isFactory).toList(), "is one of several static methods");
    }

    private @Nullable Construction only(List<ExecutableElement> candidates, String several) {
        if (candidates.size() == 1) {
            return call(candidates.get(0));
        }
        candidates.forEach(candidate -> reasons.add(signature(candidate) + " " + several));
        return null;
    }

    /** Any other static method may return an instance that is shared, which setters must not change. */
    private boolean isFactory(ExecutableElement method) {
        if (!isStatic(method) || !mirrors.isVisible(method) || !givesRow(method.getReturnType())) {
            return false;
        }
        boolean byLombok = Annotated.findNamed(method, "lombok.Generated") != null
                || element.getAnnotationMirrors().stream()
                        .map(mirror -> new Annotated(element, mirror))
                        .flatMap(on -> Stream.of(on.writtenString("staticName"), on.writtenString("staticConstructor")))
                        .anyMatch(method.getSimpleName()::contentEquals);
        return byLombok || PropertyFinder.parameterNames(method).containsAll(names);
    }

    private @Nullable Construction call(ExecutableElement creator) {
        String obstacle = obstacle(creator);
        if (obstacle != null) {
            return refuse(creator, obstacle);
        }
        List<String> parameters = PropertyFinder.parameterNames(creator);
        List<Integer> arguments = new ArrayList<>();
        for (String name : parameters) {
            TypeMirror wanted = creator.getParameters().get(arguments.size()).asType();
            MissingType.check(wanted);
            int index = names.indexOf(name);
            if (index < 0
                    && found.transients().stream().noneMatch(left -> left.name().equals(name))) {
                return refuse(
                        creator,
                        Parameter.isMadeUp(name)
                                ? "has no parameter names in its class file. Compile it with -parameters or -g, or give"
                                        + " it @ConstructorProperties"
                                : "takes " + name + ", which is no property");
            } else if (index < 0 && Kotlin.declares(creator)) {
                return refuse(
                        creator,
                        "takes " + name
                                + ", which is transient, and Java cannot ask for its default value. Declare it in the class's body");
            } else if (index >= 0 && !accessors.fits(typeOf(index), wanted)) {
                return refuse(
                        creator, "takes " + name + " as another type than its own, " + Display.type(typeOf(index)));
            }
            arguments.add(index < 0 ? Construction.TRANSIENT : index);
        }
        List<Construction.Assignment> assignments = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < properties.size(); i++) {
            if (!arguments.contains(i)) {
                Element writer = found.writer(properties.get(i));
                boolean mayCopy = writer instanceof ExecutableElement setter && accessors.returnsOwner(setter);
                assign(i, writer, mayCopy, assignments, missing);
            }
        }
        mirrors.mention(creator);
        return missing.isEmpty()
                ? new Construction.Call(type, creator, List.copyOf(arguments), List.copyOf(assignments))
                : refuse(creator, "does not take " + Display.listed(missing) + ", and no setter or field does");
    }

    private @Nullable String obstacle(ExecutableElement creator) {
        if (!mirrors.isVisible(creator)) {
            return "cannot be called from package " + mirrors.home();
        } else if (mirrors.throwsChecked(creator)) {
            return "throws a checked exception";
        } else if (creator.getKind() == ElementKind.METHOD) {
            MissingType.check(creator.getReturnType());
            return isStatic(creator) && givesRow(creator.getReturnType())
                    ? null
                    : "is not a static method that returns " + element.getSimpleName();
        } else if (element.getModifiers().contains(Modifier.ABSTRACT)) {
            return "is the constructor of an abstract class";
        }
        return element.getNestingKind() == NestingKind.TOP_LEVEL || isStatic(element)
                ? null
                : "needs an instance of the class around it. Make " + element.getSimpleName() + " static";
    }

    private @Nullable Construction builder() {
        ExecutableElement start = builderIn(element);
        if (start == null && Immutables.isOrigin(element)) {
            start = builderIn(Immutables.generatedFrom(element, mirrors));
        }
        if (start == null) {
            return null;
        }
        MissingType.check(start.getReturnType());
        if (!accessors.isCallable(start)
                || !(start.getReturnType() instanceof DeclaredType builder)
                || !mirrors.isReachable(builder.asElement())) {
            return refuse(start, "cannot be used from package " + mirrors.home());
        }
        for (TypeElement supertype : Mirrors.hierarchy((TypeElement) builder.asElement())) {
            MissingType.check(supertype.getSuperclass());
        }
        Accessors methods = methodsOf(builder);
        if (!builds(methods)) {
            return refuse(start, "has no build() that returns " + element.getSimpleName());
        }
        String detour = "";
        List<Construction.Assignment> steps = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < properties.size(); i++) {
            String declared = properties.get(i).element().getSimpleName().toString();
            Accessors current = methods;
            List<ExecutableElement> chained = Stream.of(names.get(i), declared)
                    .flatMap(name -> current.named(name, BUILDER_METHODS, 1).stream())
                    .filter(current::returnsOwner)
                    .toList();
            ExecutableElement step = methods.taking(typeOf(i), chained);
            assign(i, step, false, steps, missing);
            // The calls are chained, so after a method that returns a superclass only that one's methods can follow.
            if (step != null
                    && methods.typeOf(step) instanceof DeclaredType next
                    && !next.asElement().equals(builder.asElement())) {
                methods = methodsOf(next);
                detour = ", once " + signature(step) + " has returned " + Display.type(next);
            }
        }
        mirrors.mention(start);
        if (!missing.isEmpty()) {
            return refuse(
                    start, "has no method that takes " + Display.listed(missing) + " and returns the builder" + detour);
        }
        return builds(methods)
                ? new Construction.Builder(type, start, List.copyOf(steps))
                : refuse(start, "has no build() that returns " + element.getSimpleName() + detour);
    }

    private Accessors methodsOf(DeclaredType builder) {
        // The wildcards in Lombok's Builder<?, ?> say less than the bounds of the variables that they stand for.
        boolean vague =
                builder.getTypeArguments().stream().anyMatch(argument -> argument.getKind() == TypeKind.WILDCARD);
        return new Accessors(vague ? (DeclaredType) builder.asElement().asType() : builder, Set.copyOf(names), mirrors);
    }

    private boolean builds(Accessors methods) {
        return methods.named("build", List.of(""), 0).stream()
                .anyMatch(build -> methods.isCallable(build) && givesRow(methods.typeOf(build)));
    }

    private void assign(
            int property,
            @Nullable Element target,
            boolean mayCopy,
            List<Construction.Assignment> assignments,
            List<String> missing) {
        // Of two fields with one name, a setter reaches only one.
        if (target == null || names.indexOf(names.get(property)) != property) {
            missing.add(names.get(property));
        } else {
            mirrors.mention(target);
            assignments.add(new Construction.Assignment(property, target, mayCopy));
        }
    }

    private static @Nullable ExecutableElement builderIn(TypeElement type) {
        return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> method.getSimpleName().contentEquals("builder")
                        && method.getParameters().isEmpty()
                        && isStatic(method))
                .findFirst()
                .orElse(null);
    }

    private boolean givesRow(TypeMirror returned) {
        TypeMirror bound = mirrors.upperBound(returned);
        return bound.getKind() == TypeKind.DECLARED
                && mirrors.types()
                        .isSubtype(
                                mirrors.types().erasure(bound), mirrors.types().erasure(type));
    }

    private TypeMirror typeOf(int property) {
        return accessors.typeOf(properties.get(property).element());
    }

    private @Nullable Construction refuse(ExecutableElement candidate, String reason) {
        reasons.add(signature(candidate) + " " + reason);
        return null;
    }

    private String signature(ExecutableElement candidate) {
        return (candidate.getKind() == ElementKind.CONSTRUCTOR ? element : candidate).getSimpleName()
                + candidate.getParameters().stream()
                        .map(parameter -> Display.type(parameter.asType()))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static Stream<ExecutableElement> executables(TypeElement type) {
        return type.getEnclosedElements().stream()
                .filter(ExecutableElement.class::isInstance)
                .map(ExecutableElement.class::cast)
                .sorted(Comparator.comparing(Object::toString));
    }

    private static boolean isStatic(Element element) {
        return element.getModifiers().contains(Modifier.STATIC);
    }
}
