package dev.twinstar.runtime.internal.text.expand;

import java.util.Comparator;
import java.util.stream.Stream;
import dev.twinstar.runtime.internal.text.lex.Part;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.List;

/** What takes the place of a stretch of a template's text. */
public record Filling(Span span, List<Part> parts) {
    /** The fillings with further ones, in the order of the text. An edit takes the place of those that it covers. */
    static List<Filling> edited(List<Filling> fillings, List<Filling> edits) {
        Stream<Filling> kept = fillings.stream()
                .filter(filling -> edits.stream().noneMatch(edit -> edit.span.contains(filling.span)));
        return Stream.concat(kept, edits.stream())
                .sorted(Comparator.comparingInt((Filling filling) -> filling.span.start())
                        .thenComparingInt(filling -> filling.span.end()))
                .toList();
    }

    static List<Part> fill(Template template, List<Filling> fillings) {
        PartList whole = new PartList(template.dialect());
        int copied = 0;
        for (Filling filling : fillings) {
            whole.text(template.text().substring(copied, Math.max(copied, filling.span.start())));
            filling.parts.forEach(whole::add);
            copied = filling.span.end();
        }
        return whole.text(template.text().substring(copied)).finish();
    }
}
