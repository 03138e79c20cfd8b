package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins pieces of SQL so that no token of one runs into the next, and makes sure of that at the end. */
final class SqlJoiner {
    private static final Pattern LINE_COMMENT = Pattern.compile("--|#|//");

    private final StringBuilder text = new StringBuilder();
    private final List<Span> identifiers = new ArrayList<>();
    private String heldSpace = "";
    private boolean atSeam;
    private boolean atBracket;
    private boolean inComment;
    private boolean afterName;

    /** Where each token other than a space or comment stands in the text. */
    private final List<Span> words = new ArrayList<>();

    /** Whether an ORDER BY has lost its first key, and is to be written again only if another follows. */
    private boolean orderDropped;

    void token(Token token) {
        if (orderDropped && token.text().equals(",")) {
            orderDropped = false;
            heldSpace = " ";
            apart("ORDER");
            apart("BY");
            atSeam = true;
        } else if (token.kind() != Token.Kind.SPACE) {
            append(token.text(), token.isSignificant());
            inComment = token.kind() == Token.Kind.COMMENT && !token.text().startsWith("/*");
        } else if (!atBracket || heldSpace.isEmpty() || token.text().contains("\n")) {
            heldSpace = token.text();
        }
    }

    void identifier(String quoted) {
        append(quoted, true);
        identifiers.add(new Span(text.length() - quoted.length(), text.length()));
    }

    /** A name that was not in the text, and must not run into its neighbours. */
    void apart(String token) {
        atSeam |= touchesName(text.length() - 1);
        append(token, true);
        afterName = true;
    }

    /** Leaves out the item of an ORDER BY that would come next, by taking back what leads to it. False if none would. */
    boolean dropSortKey() {
        boolean first = wordIs(2, "order") && wordIs(1, "by");
        if (!first && !wordIs(1, ",")) {
            return false;
        }
        List<Span> taken = words.subList(words.size() - (first ? 2 : 1), words.size());
        int end = taken.get(0).start();
        taken.clear();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        text.setLength(end);
        heldSpace = "";
        inComment = false;
        orderDropped = first;
        bracket();
        return true;
    }

    private boolean wordIs(int fromEnd, String word) {
        Span span = words.size() < fromEnd ? null : words.get(words.size() - fromEnd);
        return span != null && text.substring(span.start(), span.end()).equalsIgnoreCase(word);
    }

    /** A fragment starts, ends or is left out here. Of the spaces around that, one will do. */
    void bracket() {
        atSeam = true;
        atBracket = true;
    }

    /** {@code before} is the text that ends here. What one database takes for a comment in it must end with it. */
    void seam(String before) {
        atSeam = true;
        inComment |= LINE_COMMENT
                .matcher(before)
                .region(before.lastIndexOf('\n') + 1, before.length())
                .find();
    }

    private void append(String token, boolean significant) {
        atSeam |= afterName && Identifier.isPart(token.charAt(0));
        afterName = false;
        if (inComment && !heldSpace.contains("\n")) {
            heldSpace = "\n";
        } else if (atSeam && heldSpace.isEmpty() && !text.isEmpty()) {
            boolean punctuated = text.charAt(text.length() - 1) == '(' || "),;".indexOf(token.charAt(0)) >= 0;
            heldSpace = punctuated ? "" : " ";
        }
        text.append(text.isEmpty() ? "" : heldSpace).append(token);
        if (significant) {
            words.add(new Span(text.length() - token.length(), text.length()));
            orderDropped = false;
        }
        heldSpace = "";
        atSeam = false;
        atBracket = false;
        inComment = false;
        if (text.length() > Assembler.LONGEST_TEXT) {
            throw new IllegalArgumentException("the statement is longer than 1 MiB");
        }
    }

    Template finish(Dialect dialect, Dialect connected, String marker, @Nullable String limitName) {
        String sql = text.toString();
        Lexer.Result lexed = Lexer.lex(sql, connected, marker);
        Set<Span> names = lexed.tokens().stream()
                .filter(token -> token.kind() == Token.Kind.QUOTED_NAME)
                .map(Token::span)
                .collect(Collectors.toSet());
        for (Span identifier : identifiers) {
            if (!names.contains(identifier) || touchesName(identifier.start() - 1) || touchesName(identifier.end())) {
                throw Fault.Kind.HIDDEN_IDENTIFIER.at(identifier).refusal(sql);
            }
        }
        return new Template(sql, lexed, dialect, connected, marker, false, limitName);
    }

    private boolean touchesName(int index) {
        return index >= 0 && index < text.length() && Identifier.isPart(text.charAt(index));
    }
}
