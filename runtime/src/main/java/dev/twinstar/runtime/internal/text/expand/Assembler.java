package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Fragment;
import dev.twinstar.runtime.internal.text.lex.Fragments;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first step for a statement that is not constant: leaves out the absent fragments, and puts in identifiers and
 * trusted text. What comes out is read as any statement is. Faults are {@link IllegalArgumentException}s.
 */
public final class Assembler {
    public static final int LONGEST_TEXT = 1 << 20;

    /** Stands for an identifier while the text around it is lexed. */
    private static final String HOLE = "${_}";

    private final Dialect dialect;
    private final String marker;
    private final Inputs inputs;
    private final Map<Token, Passage> pasted = new HashMap<>();
    private final SqlJoiner out = new SqlJoiner();
    private int positions;

    /** The arguments of one call. */
    public interface Inputs {
        /** The parameters that {@code ?} stands for. */
        List<String> positional();

        /** Whether an optional parameter is there; null for any other. */
        @Nullable
        Boolean isPresent(String name);

        /** The text around the identifiers of an {@code Sql}, and those; null for any other name. */
        @Nullable
        Trusted trusted(String name);

        /** Null for any name but an identifier's. */
        @Nullable
        String identifier(String name);

        /** The name of the splice that places the limit clause; null if the statement is not paged. */
        @Nullable
        String limitName();

        /** Whether the name is that of a sort without keys. */
        boolean isUnsorted(String name);

        /** Checks a name, and quotes it for the database. */
        String quote(String identifier);
    }

    /** Text with an identifier between each piece and the next. */
    public record Trusted(List<String> pieces, List<String> identifiers) {}

    /** One text, with its identifiers by where they stand in it. */
    private record Passage(String text, List<Token> tokens, Map<Integer, String> identifiers) {}

    private Assembler(Dialect dialect, String marker, Inputs inputs) {
        this.dialect = dialect;
        this.marker = marker;
        this.inputs = inputs;
    }

    /** {@code connected} is the dialect of the database, by whose rules each identifier must be just that. */
    public static Template assemble(String text, Dialect dialect, Dialect connected, String marker, Inputs inputs) {
        Assembler assembler = new Assembler(dialect, marker, inputs);
        Passage constant = assembler.lex(new Trusted(List.of(text), List.of()));
        for (Token token : constant.tokens()) {
            Trusted trusted = token.kind() == Token.Kind.SPLICE ? inputs.trusted(token.spliced()) : null;
            if (trusted != null) {
                assembler.pasted.put(token, assembler.lex(trusted));
            }
        }
        boolean positional = !inputs.positional().isEmpty()
                && Stream.concat(Stream.of(constant), assembler.pasted.values().stream())
                        .flatMap(passage -> passage.tokens().stream())
                        .noneMatch(Token::isNamedValue);
        assembler.add(positional ? assembler.named(constant, true) : constant, true);
        return assembler.out.finish(
                dialect, connected == Dialect.PORTABLE ? dialect : connected, marker, inputs.limitName());
    }

    private Passage lex(Trusted trusted) {
        StringBuilder joined = new StringBuilder(trusted.pieces().get(0));
        Map<Integer, String> identifiers = new HashMap<>();
        for (int i = 0; i < trusted.identifiers().size(); i++) {
            identifiers.put(joined.length(), trusted.identifiers().get(i));
            joined.append(HOLE).append(trusted.pieces().get(i + 1));
        }
        String text = joined.toString();
        Lexer.Result lexed = Lexer.checked(text, dialect, marker);
        if (lexed.fault() != null) {
            throw lexed.fault().refusal(text);
        }
        Set<Integer> hidden = new TreeSet<>(identifiers.keySet());
        lexed.tokens().stream()
                .filter(token -> token.kind() == Token.Kind.SPLICE)
                .forEach(token -> hidden.remove(token.start()));
        if (!hidden.isEmpty()) {
            int start = hidden.iterator().next();
            throw Fault.Kind.HIDDEN_IDENTIFIER
                    .at(new Span(start, start + HOLE.length()))
                    .refusal(text);
        }
        return new Passage(text, lexed.tokens(), identifiers);
    }

    private void add(Passage passage, boolean constant) {
        List<Token> tokens = passage.tokens();
        Iterator<Fragment> fragments = Fragments.list(tokens, false).iterator();
        int skipTo = 0;
        for (Token token : tokens) {
            Fragment fragment = token.kind() == Token.Kind.FRAGMENT_START ? fragments.next() : null;
            if (fragment != null && !isPresent(fragment, passage)) {
                skipTo = Math.max(skipTo, fragment.span().end());
            }
            if (token.start() < skipTo || token.kind() == Token.Kind.FRAGMENT_END || fragment != null) {
                out.bracket();
            } else if (token.kind() == Token.Kind.SPLICE) {
                splice(token, passage, constant);
            } else if (isRenamed(token, passage)) {
                out.apart(token.text());
            } else {
                out.token(token);
            }
        }
    }

    /** Each {@code ?} gets its parameter's name, so that leaving a fragment out does not shift the others. */
    private Passage named(Passage passage, boolean constant) {
        List<Token> named = new ArrayList<>();
        for (Token token : passage.tokens()) {
            Passage inner = constant ? pasted.get(token) : null;
            if (inner != null) {
                pasted.put(token, named(inner, false));
            }
            if (token.kind() != Token.Kind.QUESTION_MARK) {
                named.add(token);
            } else if (positions < inputs.positional().size()) {
                named.add(new Token(
                        Token.Kind.PARAMETER,
                        token.start(),
                        ":" + inputs.positional().get(positions++)));
            } else {
                throw Fault.Kind.SPARE_QUESTION_MARK
                        .at(token.span(), positions + 1, positions)
                        .refusal(passage.text());
            }
        }
        return new Passage(passage.text(), named, passage.identifiers());
    }

    private boolean isPresent(Fragment fragment, Passage passage) {
        List<Boolean> conditions = fragment.references().stream()
                .filter(reference -> !HOLE.equals("${" + reference.name() + "}"))
                .filter(reference -> !reference.name().equals(inputs.limitName()))
                .map(reference -> inputs.isPresent(reference.name()))
                .filter(Objects::nonNull)
                .toList();
        if (conditions.isEmpty()) {
            throw Fault.Kind.NOTHING_OPTIONAL.at(fragment.span()).refusal(passage.text());
        }
        return !conditions.contains(false);
    }

    private void splice(Token token, Passage passage, boolean constant) {
        Passage inner = constant ? pasted.get(token) : null;
        String identifier = constant
                ? inputs.identifier(token.spliced())
                : passage.identifiers().get(token.start());
        if (inner != null) {
            out.seam("");
            add(inner, false);
            out.seam(inner.text());
        } else if (identifier != null) {
            out.identifier(inputs.quote(identifier));
        } else if (!inputs.isUnsorted(token.spliced()) || !out.dropSortKey()) {
            out.token(token);
        }
    }

    private static boolean isRenamed(Token token, Passage passage) {
        return token.kind() == Token.Kind.PARAMETER && passage.text().charAt(token.start()) == '?';
    }
}
