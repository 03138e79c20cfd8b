package dev.twinstar.runtime.internal.text;

import java.util.List;
import java.util.function.BiConsumer;

/** A template's text as it is copied, with something else in the place of each slot. */
final class Output {
    private final Template template;
    private final PartList parts;
    private int copied;

    Output(Template template) {
        this.template = template;
        this.parts = new PartList(template.dialect());
    }

    /** Copies the text up to a span, and skips the span. */
    PartList replace(Span span) {
        parts.text(template.text().substring(copied, Math.max(copied, span.start())));
        copied = span.end();
        return parts;
    }

    /** Writes a comma-separated list in place of a marker. An empty one takes a neighbouring comma with it. */
    <T> void list(Span marker, List<T> items, BiConsumer<T, PartList> writer) {
        replace(items.isEmpty() ? template.withComma(marker) : marker);
        for (int i = 0; i < items.size(); i++) {
            parts.text(i == 0 ? "" : ", ");
            writer.accept(items.get(i), parts);
        }
    }

    List<Part> finish() {
        int end = template.text().length();
        return replace(new Span(end, end)).finish();
    }
}
