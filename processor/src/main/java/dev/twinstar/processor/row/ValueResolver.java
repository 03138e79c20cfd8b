package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.twinstar.Convert;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Json;
import dev.twinstar.Scalar;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Kotlin;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.row.Mapping.Container;
import dev.twinstar.runtime.Change;
import dev.twinstar.runtime.internal.value.BuiltInType;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Decides how a type is stored in a column: by the annotations beside it, else by a converter for it, else by what it
 * is. Its methods give null for a type that cannot be stored, and report only what is wrong with an annotation.
 */
public final class ValueResolver {
    private final Mirrors mirrors;
    private final Converters converters;

    /** The scalar records being resolved, to stop at one that contains itself. */
    private final Set<TypeElement> open;

    private final boolean structures;

    public ValueResolver(Mirrors mirrors, Converters converters) {
        this(mirrors, converters, new HashSet<>(), false);
    }

    private ValueResolver(Mirrors mirrors, Converters converters, Set<TypeElement> open, boolean structures) {
        this.structures = structures;
        this.mirrors = mirrors;
        this.converters = converters;
        this.open = open;
    }

    /** The resolver for a record's components. */
    public ValueResolver within(Element record) {
        return new ValueResolver(mirrors, converters.within(record, mirrors), open, structures);
    }

    /** The resolver for an engine, where a record, a map and a collection of collections can each be one value. */
    public ValueResolver withStructures() {
        return new ValueResolver(mirrors, converters, open, true);
    }

    /** Whether a property has columns of its own. It has to ask for that if it is a plain class, or is for an engine. */
    boolean isSpread(TypeMirror type, RowClass.Property property) {
        return isRow(type, property.converted())
                && ((!structures && RowClassReader.isDeclaredRow(type))
                        || property.has(Embedded.class)
                        || property.has(From.class));
    }

    /** Whether an annotation on the element makes it one value, whatever its type. */
    public static boolean isAnnotated(Element element) {
        return Annotated.has(element, Convert.class) || Annotated.has(element, Json.class);
    }

    /** Whether this is a record or class with a column for each property. */
    public boolean isRow(TypeMirror type, Element annotated) {
        return RowClassReader.isRowClass(type)
                && !isAnnotated(annotated)
                && !Annotated.has(((DeclaredType) type).asElement(), Scalar.class)
                && converterFor(type) == null;
    }

    /** Whether the element's {@code @Convert} takes this type whole. */
    public boolean convertsWhole(TypeMirror type, Element annotated) {
        Converters.Entry chosen = chosen(annotated);
        return chosen != null && mirrors.types().isAssignable(mirrors.boxed(type), chosen.java());
    }

    public @Nullable Value resolve(TypeMirror declared, Element annotated) {
        TypeMirror present = convertsWhole(declared, annotated) ? null : mirrors.argumentOf(declared, Optional.class);
        TypeMirror type = mirrors.boxed(present == null ? declared : present);
        if (Mirrors.is(type, Change.class)) {
            return null;
        }
        boolean json = Annotated.has(annotated, Json.class);
        Mapping mapping;
        if (Annotated.has(annotated, Convert.class)) {
            Converters.Entry chosen = chosen(annotated);
            mapping = chosen == null ? null : convertedBy(chosen, type, json);
        } else {
            mapping = json ? document(type) : of(type);
        }
        return mapping == null ? null : new Value(declared, present != null, mapping);
    }

    /** Like {@link #resolve}, but reports a type that cannot be stored. */
    public @Nullable Value require(TypeMirror declared, Element annotated) {
        int errors = mirrors.report().errors();
        Value value = resolve(declared, annotated);
        if (value == null && mirrors.report().errors() == errors) {
            Message message = whyNot(declared);
            boolean ofClass = message == Message.UNSUPPORTED_TYPE
                    && RowClassReader.isRowClass(
                            Objects.requireNonNullElse(elementType(declared), mirrors.withoutOptional(declared)));
            mirrors.report().add(annotated, ofClass ? Message.CLASS_AS_VALUE : message, declared);
        }
        return value;
    }

    /** The same for the whole of a property, whose type may rule out null. */
    @Nullable
    Value require(TypeMirror declared, RowClass.Property property) {
        Value value = require(declared, property.converted());
        return value == null ? null : value.nonNullIf(Kotlin.isNonNull(property));
    }

    /** A record's component as one value. Null after reporting why it cannot be one. */
    @Nullable
    Value component(DeclaredType record, RowClass.Property property) {
        Element component = property.element();
        TypeMirror type = mirrors.typeIn(record, component);
        return mirrors.mention(type, Site.of(component))
                ? within(record.asElement()).require(type, property)
                : null;
    }

    public static Message whyNot(TypeMirror type) {
        if (Mirrors.isRaw(type)) {
            return Message.RAW_TYPE;
        }
        if (Mirrors.is(type, Change.class)) {
            return Message.CHANGE_AS_VALUE;
        }
        return RowClassReader.isRecord(type) ? Message.RECORD_AS_VALUE : Message.UNSUPPORTED_TYPE;
    }

    /** Binds by class, knowing the converters and any {@code scalars} besides the built-in types. */
    public Mapping any(Collection<TypeMirror> scalars) {
        List<Mapping> added = Stream.concat(converters.entries().stream().map(Converters.Entry::java), scalars.stream())
                .filter(type -> !(TypeName.get(type) instanceof ParameterizedTypeName) || scalars.contains(type))
                .filter(type -> !Mirrors.is(type, Object.class))
                .map(this::of)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return new Mapping.Any(added, true);
    }

    /** The element type of an array or any {@code Iterable}, or null. */
    public @Nullable TypeMirror elementType(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return array.getComponentType().getKind() == TypeKind.BYTE ? null : array.getComponentType();
        }
        List<? extends TypeMirror> arguments = mirrors.argumentsAs(mirrors.upperBound(type), Iterable.class);
        return arguments.isEmpty() ? null : arguments.get(0);
    }

    /** A collection or array whose elements are stored as {@code element} says. */
    public Mapping many(TypeMirror type, Mapping element) {
        if (type.getKind() == TypeKind.ARRAY && !Mirrors.hasTypeVariable(type)) {
            return new Mapping.Many(TypeName.get(type), Container.ARRAY, element);
        }
        if (type instanceof ArrayType array) {
            return new Mapping.Many(TypeName.get(mirrors.types().erasure(array)), Container.ARRAY, element);
        }
        boolean exact = (Mirrors.is(type, List.class) || Mirrors.is(type, Set.class))
                && TypeName.get(((DeclaredType) type).getTypeArguments().get(0)).equals(element.type());
        if (exact) {
            return new Mapping.Many(
                    TypeName.get(type), Mirrors.is(type, List.class) ? Container.LIST : Container.SET, element);
        }
        TypeName iterable =
                ParameterizedTypeName.get(ClassName.get(Iterable.class), WildcardTypeName.subtypeOf(element.type()));
        return new Mapping.Many(iterable, Container.ITERABLE, element);
    }

    /** The mapping of a type that is no collection, or that a converter takes whole. */
    public @Nullable Mapping single(TypeMirror declared) {
        TypeMirror type = mirrors.boxed(mirrors.withoutWildcard(declared));
        Converters.Entry exact = converters.find(java -> mirrors.types().isSameType(java, type));
        Mapping.BuiltIn builtIn = exact == null ? builtIn(type) : null;
        if (builtIn != null && !(builtIn.builtIn().isFallback() && converterFor(type) != null)) {
            return builtIn;
        }
        Converters.Entry converter = converterFor(type);
        if (converter != null) {
            return converted(converter, type, false);
        }
        TypeElement element = Mirrors.elementOf(type);
        if (type.getKind() == TypeKind.TYPEVAR) {
            return elementType(type) != null ? null : new Mapping.Any(((Mapping.Any) any(List.of())).added(), false);
        } else if (element == null || Mirrors.isRaw(type)) {
            return null;
        } else if (Mirrors.is(type, Object.class)) {
            return any(List.of());
        } else if (element.getKind() == ElementKind.ENUM) {
            return new Mapping.ByName(ClassName.get(element));
        }
        if (Annotated.has(element, Scalar.class)) {
            return wrapped((DeclaredType) type, element);
        }
        return structures ? new StructureResolver(this, mirrors, open).resolve((DeclaredType) type) : null;
    }

    /** The mapping of any type, without regard to annotations. */
    public @Nullable Mapping of(TypeMirror type) {
        Mapping single = single(type);
        TypeMirror elementType = single == null ? elementType(type) : null;
        Mapping element = elementType == null ? null : structures ? of(elementType) : single(elementType);
        if (structures && element != null && element.isArray()) {
            element = new Mapping.Nested(element.type(), element);
        }
        return element == null || element.isArray() ? single : many(type, element);
    }

    private static Mapping.@Nullable BuiltIn builtIn(TypeMirror boxed) {
        if (boxed instanceof ArrayType array && array.getComponentType().getKind() == TypeKind.BYTE) {
            return new Mapping.BuiltIn(BuiltInType.BYTES);
        }
        return Arrays.stream(BuiltInType.values())
                .filter(type -> Mirrors.is(boxed, type.javaType()))
                .map(Mapping.BuiltIn::new)
                .findFirst()
                .orElse(null);
    }

    private Converters.@Nullable Entry converterFor(TypeMirror type) {
        Converters.Entry exact = converters.find(java -> mirrors.types().isSameType(java, type));
        return exact != null ? exact : converters.find(java -> mirrors.types().isSubtype(type, java));
    }

    private Converters.@Nullable Entry chosen(Element annotated) {
        Annotated convert = Annotated.find(annotated, Convert.class);
        return convert == null ? null : Converters.entry(convert.types("value").get(0), convert.site("value"), mirrors);
    }

    private @Nullable Mapping convertedBy(Converters.Entry chosen, TypeMirror type, boolean json) {
        if (mirrors.types().isAssignable(type, chosen.java())) {
            return converted(chosen, type, json);
        }
        TypeMirror elementType = elementType(type);
        TypeMirror element = elementType == null ? null : mirrors.boxed(mirrors.withoutWildcard(elementType));
        if (json || element == null || !mirrors.types().isAssignable(element, chosen.java())) {
            mirrors.report()
                    .add(
                            chosen.site(),
                            Message.CONVERTER_MISMATCH,
                            chosen.converter().getSimpleName(),
                            chosen.java(),
                            type);
            return null;
        }
        Mapping converted = converted(chosen, element, false);
        return converted == null ? null : many(type, converted);
    }

    /** What a converter gives is not converted again, so that one from String to String has an end. */
    private @Nullable Mapping converted(Converters.Entry entry, TypeMirror type, boolean json) {
        if (!mirrors.mention(entry.database(), entry.site())) {
            return null;
        }
        Mapping stored = json
                ? document(entry.database())
                : new ValueResolver(mirrors, Converters.NONE, open, structures).of(entry.database());
        if (stored == null || !stored.readable()) {
            mirrors.report()
                    .add(
                            entry.site(),
                            Message.CONVERTER_TARGET,
                            entry.converter().getSimpleName(),
                            entry.database());
            return null;
        }
        boolean readable = mirrors.types().isAssignable(entry.java(), type);
        return new Mapping.Converted(
                TypeName.get(entry.java()),
                ClassName.get(entry.converter()),
                Mirrors.instanceOf(entry.converter()),
                stored,
                readable);
    }

    private @Nullable Mapping document(TypeMirror type) {
        if (Mirrors.is(type, String.class)) {
            return new Mapping.BuiltIn(BuiltInType.JSON);
        }
        return Mirrors.isRaw(type) ? null : new Mapping.Document(nameable(type), !Mirrors.hasTypeVariable(type));
    }

    private @Nullable Mapping wrapped(DeclaredType type, TypeElement element) {
        if (!checkScalar(element, mirrors.report())) {
            return null;
        }
        if (!open.add(element)) {
            mirrors.report().add(element, Message.SELF_CONTAINING, type);
            return null;
        }
        RowClass.Property content = RowClassReader.components(element).get(0);
        Value value = component(type, content);
        open.remove(element);
        if (value == null) {
            return null;
        }
        boolean readable = value.mapping().readable() && !Mirrors.hasTypeVariable(type);
        return new Mapping.Wrapped(nameable(type), content.name(), value.optional(), value.mapping(), readable);
    }

    /** Whether a type marked {@code @Scalar} can be one; reports it if not. */
    public static boolean checkScalar(TypeElement element, Report report) {
        if (!RowClassReader.isRecord(element.asType())) {
            report.add(element, Message.NOT_A_RECORD, "Scalar", element.getSimpleName());
            return false;
        }
        int properties = RowClassReader.components(element).size();
        if (properties != 1) {
            report.add(element, Message.INVALID_SCALAR, element.getSimpleName(), properties);
        }
        return properties == 1;
    }

    /** The type as a constant can name it, outside the scope of any type variable. */
    public TypeName nameable(TypeMirror type) {
        if (!Mirrors.hasTypeVariable(type)) {
            return TypeName.get(type);
        }
        if (type.getKind() != TypeKind.DECLARED) {
            return ClassName.get(Object.class);
        }
        DeclaredType declared = (DeclaredType) type;
        TypeName[] wildcards = new TypeName[declared.getTypeArguments().size()];
        Arrays.fill(wildcards, WildcardTypeName.subtypeOf(Object.class));
        return ParameterizedTypeName.get(ClassName.get((TypeElement) declared.asElement()), wildcards);
    }
}
