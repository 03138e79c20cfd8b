package dev.twinstar.runtime.internal.deferred;

/** Strings that may come from anywhere. */
final class Untrusted {
    private static final int LONGEST_NAME = 256;
    private static final int SHOWN = 80;

    private Untrusted() {}

    /** The name, if it could be one on any database. */
    static String identifier(String name) {
        if (name.isEmpty()) {
            throw refusal(name, "it is empty");
        } else if (name.length() > LONGEST_NAME) {
            throw refusal(name, "it is longer than " + LONGEST_NAME + " characters");
        }
        for (int i = 0; i < name.length(); i += Character.charCount(name.codePointAt(i))) {
            int codePoint = name.codePointAt(i);
            if (Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE) {
                throw refusal(name, "it has a control character, or half of a surrogate pair");
            }
        }
        return name;
    }

    static IllegalArgumentException refusal(String name, String reason) {
        return new IllegalArgumentException(shown(name) + " cannot be an identifier: " + reason);
    }

    /** In quotes, and fit for one line of a log. */
    static String shown(String text) {
        String start = text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text;
        return '"' + start.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?") + '"';
    }
}
