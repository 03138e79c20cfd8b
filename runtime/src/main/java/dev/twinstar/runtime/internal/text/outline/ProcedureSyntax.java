package dev.twinstar.runtime.internal.text.outline;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.lex.TokenList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The text of a {@code @Procedure}, such as {@code archive(:id, OUT moved, INOUT :left)}, before or after its parameters
 * have become placeholders.
 *
 * @param name the parts between its dots
 */
public record ProcedureSyntax(List<Token> name, List<Argument> arguments) {
    public enum Mode {
        IN,
        OUT,
        INOUT
    }

    /**
     * One argument.
     *
     * @param position its place among the arguments, from 1
     * @param text what follows the mode; for an OUT argument, its name without quotes
     * @param placeholders the number of {@code ?} in it
     */
    public record Argument(int position, Mode mode, String text, int placeholders, Span span) {}

    /** Null after giving {@code faults} what is wrong. */
    public static @Nullable ProcedureSyntax parse(String text, Dialect dialect, Consumer<Fault> faults) {
        Outline tokens = new Outline(Lexer.tokens(text, dialect, "\0"), fault -> {});
        if (!tokens.executableComments().isEmpty()) {
            faults.accept(Fault.Kind.PROCEDURE_COMMENT.at(
                    tokens.executableComments().get(0).span()));
            return null;
        }
        List<Token> name = new ArrayList<>();
        int next = -1;
        do {
            if (!isName(tokens.get(next + 1))) {
                faults.accept(Fault.Kind.PROCEDURE_FORM.at(
                        tokens.get(Math.min(next + 1, tokens.size() - 1)).span()));
                return null;
            }
            name.add(tokens.get(next + 1));
            next += 2;
        } while (tokens.is(next, "."));
        int end = tokens.is(next, "(") ? tokens.after(next) : next;
        if (end < tokens.size() - (tokens.is(end, ";") ? 1 : 0)) {
            boolean verb = end == 1 && tokens.is(0, "call", "exec", "execute");
            faults.accept(
                    Fault.Kind.PROCEDURE_FORM.at(tokens.get(verb ? 0 : end).span()));
            return null;
        }
        if (end > next && tokens.is(end - 2, ",")) {
            faults.accept(Fault.Kind.EMPTY_ARGUMENT.at(tokens.get(end - 2).span()));
            return null;
        }
        List<Argument> arguments = new ArrayList<>();
        List<TokenList.Item> items = tokens.items(next + 1, end - 1);
        for (int i = 0; i < items.size(); i++) {
            Argument argument = argument(text, tokens, items.get(i), i + 1, faults);
            if (argument != null) {
                arguments.add(argument);
            }
        }
        return arguments.size() == items.size() ? new ProcedureSyntax(name, arguments) : null;
    }

    /** MySQL takes double quotes for a string, which cannot stand where a name is expected. */
    private static boolean isName(Token token) {
        return token.kind() == Token.Kind.WORD
                || token.kind() == Token.Kind.QUOTED_NAME
                || token.text().startsWith("\"");
    }

    private static @Nullable Argument argument(
            String text, Outline tokens, TokenList.Item item, int position, Consumer<Fault> faults) {
        int first = item.start();
        if (first == item.end()) {
            faults.accept(Fault.Kind.EMPTY_ARGUMENT.at(tokens.get(first).span()));
            return null;
        }
        Span span = tokens.span(first, item.end() - 1);
        Mode mode = tokens.is(first, "out") ? Mode.OUT : tokens.is(first, "inout") ? Mode.INOUT : Mode.IN;
        int start = tokens.is(first, "in", "out", "inout") ? first + 1 : first;
        Fault.Kind fault = faultIn(tokens, mode, start, item.end());
        if (fault != null) {
            faults.accept(fault.at(span));
            return null;
        }
        int placeholders = 0;
        for (int i = start; i < item.end(); i++) {
            placeholders += tokens.get(i).kind() == Token.Kind.QUESTION_MARK ? 1 : 0;
        }
        Token value = tokens.get(start);
        String written = mode == Mode.OUT ? value.unquoted() : text.substring(value.start(), span.end());
        return new Argument(position, mode, written, placeholders, span);
    }

    private static Fault.@Nullable Kind faultIn(Outline tokens, Mode mode, int start, int end) {
        Token value = tokens.get(start);
        boolean alone = start + 1 == end;
        if (mode == Mode.OUT) {
            return alone && isName(value) ? null : Fault.Kind.OUT_FORM;
        } else if (mode == Mode.INOUT || tokens.is(start, "out")) {
            boolean parameter = value.kind() == Token.Kind.PARAMETER || value.kind() == Token.Kind.QUESTION_MARK;
            return alone && parameter ? null : Fault.Kind.INOUT_FORM;
        } else if (start == end) {
            return Fault.Kind.EMPTY_ARGUMENT;
        }
        boolean named = tokens.reads(start + 1, "=", ">")
                || (tokens.reads(start + 1, ":", "=") && !value.text().equals("@"));
        return named ? Fault.Kind.NAMED_ARGUMENT : null;
    }

    /** The OUT and INOUT arguments. */
    public List<Argument> outputs() {
        return arguments.stream().filter(argument -> argument.mode != Mode.IN).toList();
    }

    public String writtenName() {
        return name.stream().map(Token::text).collect(Collectors.joining("."));
    }

    /** A part of the name, counted back from the procedure's own, which is 0. It is empty if it is not written. */
    public Identifier namePart(int fromEnd) {
        Token part = fromEnd < name.size() ? name.get(name.size() - 1 - fromEnd) : null;
        return part == null
                ? new Identifier("", true)
                : new Identifier(part.unquoted(), part.kind() != Token.Kind.WORD);
    }
}
