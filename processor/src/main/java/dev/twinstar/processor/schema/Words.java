package dev.twinstar.processor.schema;

import dev.twinstar.runtime.internal.text.Span;
import dev.twinstar.runtime.internal.text.TokenList;
import java.util.List;

/** The words of a statement, or a stretch of them. */
final class Words extends TokenList<Word> {
    Words(List<Word> words) {
        super(words, Word::keyword, Word.NONE);
    }

    private Words(Words whole, int first, int limit) {
        super(whole, first, limit);
    }

    /** The words after a phrase, or all of them if they do not begin with it. */
    Words without(String... phrase) {
        return reads(0, phrase) ? from(phrase.length) : this;
    }

    /** The index after a dotted name that begins at {@code i}. */
    int afterName(int i) {
        int last = i;
        while (is(last + 1, ".") && last + 2 < size()) {
            last += 2;
        }
        return last + 1;
    }

    boolean opensBracket(int i) {
        return is(i, "(") && after(i) > i + 1;
    }

    Words inside(int bracket) {
        return slice(bracket + 1, after(bracket) - 1);
    }

    Words from(int first) {
        return slice(first, size());
    }

    Words slice(int first, int limit) {
        return new Words(this, first, limit);
    }

    /** Where a phrase begins outside any bracket, or -1. */
    int find(String... phrase) {
        for (int i = 0; i < size(); i = after(i)) {
            if (reads(i, phrase)) {
                return i;
            }
        }
        return -1;
    }

    boolean has(String... phrase) {
        return find(phrase) >= 0;
    }

    /** The items of a comma-separated list. */
    List<Words> items() {
        return items(0, size()).stream()
                .map(item -> slice(item.start(), item.end()))
                .toList();
    }

    Span span() {
        return new Span(
                get(0).span().start(),
                Math.max(get(0).span().end(), get(size() - 1).span().end()));
    }

    /** The words as they were written, with single spaces. */
    String text() {
        StringBuilder text = new StringBuilder();
        stream()
                .forEach(word ->
                        text.append(word.joined() || text.isEmpty() ? "" : " ").append(word.text()));
        return text.toString();
    }
}
