package dev.twinstar.processor.read;

import dev.twinstar.Convert;
import dev.twinstar.Json;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import org.jspecify.annotations.Nullable;

/**
 * A record or class whose instances can be rows: the properties that it has, and how it is made from their values. It says
 * nothing of columns, so plans and rules use it too. {@link RowClassReader} makes it.
 */
public record RowClass(List<Property> properties, Construction construction) {
    /**
     * A named value of a row.
     *
     * @param element the component, field or getter that declares it. {@link Mirrors#typeIn} gives its type, and its mistakes are
     *     reported there
     * @param reader the component, getter or field through which generated code reads it; null if it can reach none
     * @param unwraps whether the getter returns an {@code Optional} of the property's type
     * @param carriers all that may carry its annotations: the element, its getters and setters, and constructors' parameters
     */
    public record Property(
            String name, Element element, @Nullable Element reader, boolean unwraps, List<Element> carriers) {
        public @Nullable Annotated annotation(Class<? extends Annotation> type) {
            return carriers.stream()
                    .map(carrier -> Annotated.find(carrier, type))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }

        public boolean has(Class<? extends Annotation> type) {
            return annotation(type) != null;
        }

        /** The carrier of its {@code @Convert} and {@code @Json}, or else its element. For a record it is the component. */
        public Element converted() {
            return carriers.stream()
                    .filter(carrier -> !RowClassReader.isComponent(element))
                    .filter(carrier -> Annotated.has(carrier, Convert.class) || Annotated.has(carrier, Json.class))
                    .findFirst()
                    .orElse(element);
        }

        /** Whether generated code can read it; reports it if not. */
        public boolean requireReader(Report report) {
            if (reader == null) {
                report.add(element, Message.NO_GETTER, Mirrors.ownerOf(element).getSimpleName(), name);
            }
            return reader != null;
        }

        /** The Java that reads it, after a dot. It must {@linkplain #requireReader have a reader}. */
        public String access() {
            Element member = Objects.requireNonNull(reader);
            return member.getSimpleName()
                    + (member.getKind() == ElementKind.FIELD ? "" : "()")
                    + (unwraps ? ".orElse(null)" : "");
        }

        /** The name of the method that returns it as it is, or null. */
        public @Nullable String getter() {
            return reader == null || reader.getKind() == ElementKind.FIELD || unwraps
                    ? null
                    : reader.getSimpleName().toString();
        }
    }
}
