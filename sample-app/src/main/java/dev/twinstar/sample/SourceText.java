package dev.twinstar.sample;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quotes the shop's source. Annotations are not kept at run time, so the build puts it among the resources. */
final class SourceText {
    private static final Pattern STRING = Pattern.compile("(?s)\"\"\"(.*)\"\"\"|\"([^\"]*)\"");

    private SourceText() {}

    /** The statement or rule of a method such as {@code Catalogue.find}. */
    static String of(String method) {
        int dot = method.indexOf('.');
        String source = Resources.text("/sources/dev/twinstar/sample/" + method.substring(0, dot) + ".java");
        int declaration = source.indexOf(" " + method.substring(dot + 1) + "(");
        if (declaration < 0) {
            return "inherited from Crud";
        }
        String before = source.substring(0, declaration);
        String annotation =
                before.substring(Math.max(before.lastIndexOf("\n\n"), before.lastIndexOf("\ninterface ")) + 1);
        Matcher text = STRING.matcher(annotation);
        return text.find()
                ? Objects.requireNonNullElse(text.group(1), text.group(2)).strip()
                : annotation;
    }
}
