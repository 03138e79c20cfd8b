package dev.twinstar.runtime.internal.text.lex;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.dialect.Quoting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * <code>${=order}</code>: a name that the processor has put into a statement's text, and that may need quotes. Which quotes
 * depends on the database, so the text cannot simply have them. Generated classes hold this form, so it cannot change.
 */
public final class ConstantName {
    static final String START = "${=";
    private static final Pattern FORM = Pattern.compile("\\$\\{=(\"(?:[^\"]|\"\")*+\"|[^}\"]+)}");

    private ConstantName() {}

    /** The name as it is written into a statement's text. */
    public static String write(Identifier name, Dialect dialect) {
        return Quoting.isNeeded(name, dialect) ? START + name.written() + "}" : name.name();
    }

    /** The name that a token stands for; null if it is any other token. */
    public static @Nullable Identifier of(Token token) {
        String text = token.text();
        return token.kind() == Token.Kind.QUOTED_NAME && text.startsWith(START)
                ? Identifier.parse(text.substring(START.length(), text.length() - 1))
                : null;
    }

    public static boolean mayBeIn(String text) {
        return text.contains(START);
    }

    /** The end of the one that begins at {@code start}, or -1 if none does. */
    static int end(String text, int start) {
        Matcher name = FORM.matcher(text).region(start, text.length());
        return name.lookingAt() ? name.end() : -1;
    }
}
