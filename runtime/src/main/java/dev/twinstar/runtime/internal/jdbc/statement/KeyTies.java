package dev.twinstar.runtime.internal.jdbc.statement;

import java.math.BigDecimal;
import java.text.Collator;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares the sort keys of two rows. */
final class KeyTies {
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");

    private KeyTies() {}

    static boolean areSame(List<@Nullable Object> one, List<@Nullable Object> other) {
        return Arrays.deepEquals(one.toArray(), other.toArray());
    }

    /** Whether they differ only in what a database may ignore: case, accents, spaces, or the zeros that end a fraction. */
    static boolean mayTie(List<@Nullable Object> one, List<@Nullable Object> other) {
        if (one.size() != other.size()) {
            return false;
        }
        // The ids come late and nearly always differ, so this seldom has to compare texts.
        for (int i = one.size() - 1; i >= 0; i--) {
            if (!mayBeEqual(one.get(i), other.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean mayBeEqual(@Nullable Object one, @Nullable Object other) {
        if (Objects.deepEquals(one, other)) {
            return true;
        } else if (one == null || other == null) {
            return false;
        } else if (one instanceof OffsetDateTime time && other instanceof OffsetDateTime otherTime) {
            return time.isEqual(otherTime);
        }
        String text = one.toString();
        String otherText = other.toString();
        if (DECIMAL.matcher(text).matches() && DECIMAL.matcher(otherText).matches()) {
            return new BigDecimal(text).compareTo(new BigDecimal(otherText)) == 0;
        }
        Collator collator = Collator.getInstance(Locale.ROOT);
        collator.setStrength(Collator.PRIMARY);
        collator.setDecomposition(Collator.FULL_DECOMPOSITION);
        return collator.equals(folded(text), folded(otherText));
    }

    /** A {@link Collator} knows the cases of Latin letters only. */
    private static String folded(String text) {
        return text.strip().toUpperCase(Locale.ROOT);
    }
}
