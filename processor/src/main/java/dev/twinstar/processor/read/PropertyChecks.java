package dev.twinstar.processor.read;

import dev.twinstar.Column;
import dev.twinstar.Convert;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Json;
import dev.twinstar.Transient;
import dev.twinstar.Version;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Parameter;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/** Finds the annotations of a row that contradict each other, or that would be silently ignored. */
public final class PropertyChecks {
    /** These mean something only on a property. */
    public static final List<Class<? extends Annotation>> OF_COLUMNS =
            List.of(Id.class, Version.class, Column.class, From.class, Embedded.class);

    private static final List<Class<? extends Annotation>> OF_VALUES = List.of(Convert.class, Json.class);

    /** The simple names that JPA, Spring Data and Jdbi use, each with Twinstar's annotation for the same job. */
    private static final Map<String, Class<? extends Annotation>> FOREIGN = new TreeMap<>(Map.of(
            "Id",
            Id.class,
            "Version",
            Version.class,
            "Column",
            Column.class,
            "ColumnName",
            Column.class,
            "Transient",
            Transient.class,
            "Convert",
            Convert.class));

    private final Mirrors mirrors;

    public PropertyChecks(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    static boolean isAnnotatedAsColumn(Element element) {
        return !Annotated.findAll(element, OF_COLUMNS).isEmpty();
    }

    public void check(DeclaredType type, List<RowClass.Property> properties) {
        boolean record = RowClassReader.isRecord(type);
        for (RowClass.Property property : properties) {
            OF_COLUMNS.forEach(annotation -> requireAgreement(property, annotation));
            if (!record) {
                OF_VALUES.forEach(annotation -> requireAgreement(property, annotation));
                requireTogether(property);
            }
            warnOfForeign(property, record);
        }
        requireProperty((TypeElement) type.asElement(), record, properties);
        KotlinRows.check((TypeElement) type.asElement(), properties, mirrors.report());
    }

    private void requireAgreement(RowClass.Property property, Class<? extends Annotation> annotation) {
        long versions = property.carriers().stream()
                .map(carrier -> Annotated.find(carrier, annotation))
                .filter(Objects::nonNull)
                .map(this::values)
                .distinct()
                .count();
        if (versions > 1) {
            mirrors.report()
                    .add(property.element(), Message.ANNOTATED_TWICE, property.name(), annotation.getSimpleName());
        }
    }

    private Map<String, String> values(Annotated annotation) {
        Map<String, String> values = new TreeMap<>();
        mirrors.elements()
                .getElementValuesWithDefaults(annotation.mirror())
                .forEach(
                        (name, value) -> values.put(name.getSimpleName().toString(), String.valueOf(value.getValue())));
        return values;
    }

    private void requireTogether(RowClass.Property property) {
        if (OF_VALUES.stream().anyMatch(type -> property.has(type) && !Annotated.has(property.converted(), type))) {
            mirrors.report().add(property.element(), Message.CONVERSION_APART, property.name());
        }
    }

    private void warnOfForeign(RowClass.Property property, boolean record) {
        FOREIGN.forEach((name, own) -> property.carriers().stream()
                .filter(carrier -> !property.has(own) && !(record && own == Transient.class))
                .map(carrier -> Annotated.findForeign(carrier, Set.of(name)))
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(foreign -> mirrors.report()
                        .add(
                                property.element(),
                                Message.FOREIGN_ANNOTATION,
                                foreign.qualifiedName(),
                                property.name(),
                                own.getName())));
    }

    private void requireProperty(TypeElement type, boolean record, List<RowClass.Property> properties) {
        List<RowClass.Property> all = new ArrayList<>(properties);
        if (!record) {
            all.addAll(new PropertyFinder(type, mirrors).transients());
        }
        Set<Element> carriers = new HashSet<>();
        all.forEach(property -> carriers.addAll(property.carriers()));
        // What Immutables generates has copies of the annotations.
        TypeElement declaring = Objects.requireNonNullElse(Immutables.originOf(type), type);
        Mirrors.hierarchy(declaring).stream()
                .filter(supertype -> !RowClassReader.isPlatform(supertype))
                .flatMap(supertype -> supertype.getEnclosedElements().stream())
                .filter(member -> !KotlinRows.isCopy(member))
                .<Element>flatMap(member -> member instanceof ExecutableElement method
                        ? Stream.concat(Stream.of(method), method.getParameters().stream())
                        : Stream.of(member))
                // A record's class file may lack the names by which its constructor's parameters would be matched.
                .filter(element -> !carriers.contains(element) && !(record && isUnnamed(element)))
                .flatMap(element -> Annotated.findAll(element, OF_COLUMNS).stream())
                .forEach(stray -> mirrors.report().add(stray.element(), Message.NOT_ON_A_PROPERTY, stray.name()));
    }

    private static boolean isUnnamed(Element element) {
        return Parameter.isMadeUp(element.getSimpleName().toString());
    }
}
