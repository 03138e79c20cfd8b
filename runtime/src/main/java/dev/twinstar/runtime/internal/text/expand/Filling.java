package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.lex.ConstantName;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Part;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What takes the place of a stretch of a template's text. */
public record Filling(Span span, List<Part> parts) {
    /** The fillings with further ones, in the order of the text. An edit takes the place of those that it covers. */
    static List<Filling> edited(List<Filling> fillings, List<Filling> edits) {
        Stream<Filling> kept =
                fillings.stream().filter(filling -> edits.stream().noneMatch(edit -> edit.span.contains(filling.span)));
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
        List<Part> parts = whole.text(template.text().substring(copied)).finish();
        return ConstantName.mayBeIn(template.text()) ? withConstantNames(parts, template.dialect()) : parts;
    }

    /** This comes last, since a name that qualifies a marker is copied to each of its columns. */
    private static List<Part> withConstantNames(List<Part> parts, Dialect dialect) {
        PartList whole = new PartList(dialect);
        for (Part part : parts) {
            if (!(part instanceof Part.Text text)) {
                whole.add(part);
                continue;
            }
            int copied = 0;
            for (Token token : Lexer.tokens(text.sql(), dialect, "\0")) {
                Identifier name = ConstantName.of(token);
                if (name != null) {
                    whole.text(text.sql().substring(copied, token.start())).name(name);
                    copied = token.span().end();
                }
            }
            whole.text(text.sql().substring(copied));
        }
        return whole.finish();
    }
}
