package dev.twinstar.processor.diagnostic;

import java.util.Objects;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Where a message is placed: an element, or one of its annotations, or a value in that. */
public record Site(
        Element element,
        @Nullable AnnotationMirror annotation,
        @Nullable AnnotationValue value) {
    public static Site of(Element element) {
        return new Site(element, null, null);
    }

    /** javac 17 has no position for a record component, but has the same one for its field. */
    Site placeable() {
        if (element.getKind() != ElementKind.RECORD_COMPONENT) {
            return this;
        }
        Element record = Objects.requireNonNull(element.getEnclosingElement());
        return ElementFilter.fieldsIn(record.getEnclosedElements()).stream()
                .filter(field -> field.getSimpleName().equals(element.getSimpleName()))
                .map(Site::of)
                .findFirst()
                .orElse(Site.of(record));
    }
}
