package dev.twinstar.runtime.internal.value;

import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A locale is stored as its {@code toString}, such as {@code en_US}. A language tag, such as {@code en-US}, is read too. */
final class LocaleText {
    private static final Pattern JAVA_FORM = Pattern.compile("(?<language>[a-zA-Z]{2,8}|)"
            + "_(?<country>[a-zA-Z]{2}|\\d{3}|)"
            + "(?:_(?<variant>[\\w-]+))?"
            + "(?:_#(?=.)(?<script>[a-zA-Z]{4})?_?(?<extensions>\\p{Alnum}-[\\p{Alnum}-]+)?)?");

    private LocaleText() {}

    static String write(Locale locale) {
        String text = locale.toString();
        if (!locale.equals(parse(text))) {
            throw new ValueException("the Locale '" + text + "' would not be read back as it is."
                    + " Make it with Locale.forLanguageTag or a Locale.Builder");
        }
        return text;
    }

    static Locale read(String text) {
        Locale locale = parse(text);
        if (locale == null) {
            throw new ValueException("its text is not a Locale, such as en_US or en-US");
        }
        return locale;
    }

    private static @Nullable Locale parse(String text) {
        if (text.isEmpty()) {
            return Locale.ROOT;
        }
        try {
            Matcher parts = JAVA_FORM.matcher(text);
            // Locale.forLanguageTag would drop whatever it does not understand.
            return parts.matches()
                    ? of(parts, text)
                    : new Locale.Builder()
                            .setLanguageTag(text.replace('_', '-'))
                            .build();
        } catch (IllformedLocaleException e) {
            return null;
        }
    }

    private static Locale of(Matcher parts, String text) {
        String variant = Objects.requireNonNullElse(parts.group("variant"), "");
        Locale plain = new Locale(parts.group("language"), parts.group("country"), variant);
        // The constructor itself gives ja_JP_JP and th_TH_TH an extension.
        if (text.indexOf('#') < 0 || plain.toString().equals(text)) {
            return plain;
        }
        Locale.Builder builder = new Locale.Builder();
        String extensions = parts.group("extensions");
        if (extensions != null) {
            builder.setLanguageTag("und-" + extensions);
        }
        return builder.setLanguage(plain.getLanguage())
                .setRegion(plain.getCountry())
                .setVariant(variant)
                .setScript(parts.group("script"))
                .build();
    }
}
