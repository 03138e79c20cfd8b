package dev.twinstar.processor.read;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds types whose {@code equals} tells apart values that a database holds equal, so that a map would miss or split a key. */
final class KeyEquality {
    private static final String BY_IDENTITY = "compares objects and not their contents";
    private static final String BY_OFFSET = "tells one instant from itself at another offset";
    private static final String BY_SIGN = "tells 0.0 from -0.0";

    private static final Map<String, String> KNOWN = Map.of(
            BigDecimal.class.getName(), "tells 1.0 from 1.00",
            Double.class.getName(), BY_SIGN,
            Float.class.getName(), BY_SIGN,
            OffsetDateTime.class.getName(), BY_OFFSET,
            OffsetTime.class.getName(), BY_OFFSET,
            ZonedDateTime.class.getName(), BY_OFFSET);

    /** Lombok may write its {@code equals} only after this processor has run. */
    private static final Set<String> WRITE_EQUALS = Set.of("Data", "Value", "EqualsAndHashCode");

    private final Mirrors mirrors;

    /** The records that are being looked into, to stop at one that contains itself. */
    private final Set<TypeElement> open = new HashSet<>();

    /** {@code reason} continues the sentence "equals of this type ...". */
    record Flaw(TypeMirror type, String reason) {}

    KeyEquality(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    /** The flaw of the type or of a part of it; null if none can be seen. */
    @Nullable
    Flaw flaw(TypeMirror declared) {
        TypeMirror type = mirrors.boxed(mirrors.upperBound(declared));
        TypeElement element = Mirrors.elementOf(type);
        if (element == null) {
            return type.getKind() == TypeKind.ARRAY ? new Flaw(type, BY_IDENTITY) : null;
        }
        String known = KNOWN.get(element.getQualifiedName().toString());
        if (known != null) {
            return new Flaw(type, known);
        } else if (RowClassReader.isRecord(type)) {
            return flawInComponents((DeclaredType) type, element);
        }
        boolean concrete = element.getKind() == ElementKind.CLASS
                && !element.getModifiers().contains(Modifier.ABSTRACT);
        return concrete && !overridesEquals(element)
                ? new Flaw(type, BY_IDENTITY)
                : first(((DeclaredType) type).getTypeArguments().stream());
    }

    private @Nullable Flaw flawInComponents(DeclaredType type, TypeElement record) {
        if (!open.add(record)) {
            return null;
        }
        List<RowClass.Property> components = RowClassReader.components(record);
        Flaw flaw = first(components.stream().map(component -> mirrors.typeIn(type, component.element())));
        open.remove(record);
        return flaw;
    }

    private @Nullable Flaw first(Stream<? extends TypeMirror> types) {
        return types.map(this::flaw).filter(Objects::nonNull).findFirst().orElse(null);
    }

    private static boolean overridesEquals(TypeElement type) {
        TypeElement parent = Mirrors.elementOf(type.getSuperclass());
        if (parent == null) {
            return false;
        }
        return Annotated.findForeign(type, WRITE_EQUALS) != null
                || ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                        .anyMatch(method -> method.getSimpleName().contentEquals("equals")
                                && method.getParameters().size() == 1
                                && Mirrors.is(method.getParameters().get(0).asType(), Object.class))
                || overridesEquals(parent);
    }
}
