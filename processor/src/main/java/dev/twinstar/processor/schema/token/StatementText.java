package dev.twinstar.processor.schema.token;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.expand.Filling;
import dev.twinstar.runtime.internal.text.lex.ExecutableComment;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Part;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import java.util.ArrayList;
import java.util.List;

/** A statement as it was written, with what fills its markers and parameters. Every fragment counts as present. */
public record StatementText(String text, Dialect dialect, String marker, List<Filling> fillings) {
    public Words words() {
        List<Word> words = new ArrayList<>();
        int next = 0;
        int filledTo = 0;
        boolean joined = false;
        for (Token token : Lexer.tokens(text, dialect, marker)) {
            for (; next < fillings.size() && fillings.get(next).span().start() <= token.start(); next++) {
                fill(fillings.get(next), words);
                filledTo = fillings.get(next).span().end();
            }
            boolean kept = token.start() >= filledTo && (token.isSignificant() || ExecutableComment.holdsSql(token));
            if (kept) {
                words.add(Word.of(token, token.span(), joined, false, dialect));
            }
            joined = kept;
        }
        fillings.subList(next, fillings.size()).forEach(appended -> fill(appended, words));
        return new Words(words);
    }

    private void fill(Filling filling, List<Word> words) {
        Span span = filling.span();
        for (Part part : filling.parts()) {
            if (part instanceof Part.Name named) {
                String name = named.identifier().name();
                String key = CaseRule.key(name, named.identifier().exact(), dialect);
                words.add(new Word(Token.Kind.QUOTED_NAME, name, "", name, key, span, false, true));
                continue;
            }
            // A limit's values are not among the statement's bindings, so it is given no placeholders.
            String sql = part instanceof Part.Text given
                    ? given.sql()
                    : part instanceof Part.Limit ? "LIMIT 1" : ((Part.In) part).negated() ? "NOT IN (?)" : "IN (?)";
            for (Token token : Lexer.tokens(sql, dialect, marker)) {
                if (token.isSignificant()) {
                    words.add(Word.of(token, span, false, true, dialect));
                }
            }
        }
    }
}
