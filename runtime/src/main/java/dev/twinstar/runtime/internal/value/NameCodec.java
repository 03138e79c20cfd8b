package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import java.time.DateTimeException;
import java.time.YearMonth;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A type that is stored as a text which names the value. Like an enum's name, it may be in a text or an enum column. */
final class NameCodec<T> extends Codec<T> {
    private static final TextCodec TEXT = new TextCodec(Kind.ENUM);

    private final Function<String, T> parse;
    private final Function<T, String> format;

    /** A valid name. It is shown in messages, and stands for a column that is not fetched. */
    private final String example;

    NameCodec(Function<String, T> parse, Function<T, String> format, String example) {
        super(Kind.ENUM);
        this.parse = parse;
        this.format = format;
        this.example = example;
    }

    /** Other years would not sort as text, and {@code YearMonth} cannot parse all that it prints. */
    static String nameOf(YearMonth month) {
        if (month.getYear() < 0 || month.getYear() > 9999) {
            throw new ValueException("a YearMonth is stored as text, which holds the years 0 to 9999");
        }
        return month.toString();
    }

    @Override
    String writePresent(T value, @Nullable JsonCodec json) {
        return TEXT.writePresent(format.apply(value), json);
    }

    @Override
    public T read(Object stored, @Nullable JsonCodec json) {
        String name = (String) stored;
        try {
            // A CHAR column pads the name.
            return parse.apply(Placeholders.isPlaceholder(name) ? example : name.stripTrailing());
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new ValueException("its text is not a valid value such as " + example, e);
        }
    }
}
