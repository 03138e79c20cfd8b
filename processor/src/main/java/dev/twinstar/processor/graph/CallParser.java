package dev.twinstar.processor.graph;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the text of one step or handler, such as {@code load(each files, mode = 'fast')}. */
public final class CallParser {
    /** Nested plans become nested lambdas, which take much of javac's stack. */
    private static final int DEEPEST = 20;

    private static final String IDENTIFIER = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";
    private static final Pattern NAME = Pattern.compile(IDENTIFIER);
    private static final Pattern LABEL = Pattern.compile("(" + IDENTIFIER + ")\\s*=");
    private static final Pattern EACH = Pattern.compile("each\\s+(?=[^\\s,()])");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++(\\.\\d++)?+(?![\\p{javaJavaIdentifierPart}.-])");

    private final String text;
    private int at;

    /** Unwinds the parser. The message says what to write. */
    private static final class Malformed extends Exception {
        private static final long serialVersionUID = 1;

        Malformed(String fix) {
            super(fix, null, false, false);
        }
    }

    private CallParser(String text) {
        this.text = text;
    }

    /** Null after reporting what is wrong. A name on its own is a call without arguments. */
    public static CallText.@Nullable Call parse(String text, Site site, Report report) {
        CallParser parser = new CallParser(text);
        try {
            return parser.whole();
        } catch (Malformed malformed) {
            String place = parser.at < text.length() ? "at \"" + text.substring(parser.at) + "\"" : "at its end";
            report.add(site, Message.STEP_SYNTAX, text, place, String.valueOf(malformed.getMessage()));
            return null;
        }
    }

    private CallText.Call whole() throws Malformed {
        if (match(EACH) != null) {
            throw new Malformed("Put each before the argument, as in load(each files)");
        }
        Matcher name = match(NAME);
        if (name == null) {
            throw new Malformed("Begin with the name of a method");
        }
        CallText.Call call = new CallText.Call(name.group(), take('(') ? arguments(1) : List.of());
        skipSpace();
        if (at < text.length()) {
            throw new Malformed(
                    text.charAt(at) == ','
                            ? "Give each step a string of its own, as in {\"a\", \"b\"}"
                            : "Write one call, with its arguments in parentheses, as in load(each files)");
        }
        return call;
    }

    private List<CallText.Argument> arguments(int depth) throws Malformed {
        if (depth > DEEPEST) {
            throw new Malformed("Nest at most " + DEEPEST + " deep, and give the rest a method of its own");
        }
        List<CallText.Argument> arguments = new ArrayList<>();
        if (take(')')) {
            return arguments;
        }
        do {
            Matcher label = match(LABEL);
            boolean each = match(EACH) != null;
            arguments.add(new CallText.Argument(label == null ? null : label.group(1), each, value(depth)));
        } while (take(','));
        if (!take(')')) {
            throw new Malformed(
                    at == text.length()
                            ? "Add a closing parenthesis"
                            : "Put commas between arguments and text in single quotes; an expression belongs in a method");
        }
        return arguments;
    }

    private CallText value(int depth) throws Malformed {
        if (take('\'')) {
            return new CallText.Literal(quoted());
        }
        Matcher number = match(NUMBER);
        if (number != null) {
            return new CallText.Literal(new BigDecimal(number.group()));
        }
        Matcher name = match(NAME);
        if (name == null) {
            throw new Malformed(
                    "Write a name, text in single quotes, a plain number such as -1.5, true, false or null");
        }
        return switch (name.group()) {
            case "true", "false" -> new CallText.Literal(Boolean.valueOf(name.group()));
            case "null" -> new CallText.Literal(null);
            default ->
                take('(') ? new CallText.Call(name.group(), arguments(depth + 1)) : new CallText.Name(name.group());
        };
    }

    private String quoted() throws Malformed {
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '\'' && !text.startsWith("'", at)) {
                return value.toString();
            }
            at += next == '\'' ? 1 : 0;
            value.append(next);
        }
        throw new Malformed("Close the quote; a quote inside text is doubled, as in 'it''s'");
    }

    private @Nullable Matcher match(Pattern pattern) {
        skipSpace();
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private boolean take(char wanted) {
        skipSpace();
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }
}
