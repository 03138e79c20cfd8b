package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.Keyset;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A row's sort keys as text for a URL. It is Base64 of a checksum of the ORDER BY, each key with a letter for its type, and
 * a checksum of all that. The checksums find mistakes. They are no signature, so the reader trusts nothing.
 */
public final class KeysetText {
    private static final char NULL = '-';

    /** Users keep keysets in links, so a letter never changes its meaning. */
    private static final List<Type> TYPES = List.of(
            new Type('s', String.class, text -> text),
            new Type('l', Long.class, Long::valueOf),
            new Type('n', BigDecimal.class, KeysetText::decimal),
            new Type('d', Double.class, Double::valueOf),
            new Type('f', Float.class, Float::valueOf),
            new Type('b', Boolean.class, Boolean::valueOf),
            new Type('x', byte[].class, HexFormat.of()::parseHex),
            new Type('u', UUID.class, UUID::fromString),
            new Type('D', LocalDate.class, LocalDate::parse),
            new Type('T', LocalTime.class, LocalTime::parse),
            new Type('S', LocalDateTime.class, LocalDateTime::parse),
            new Type('Z', OffsetDateTime.class, OffsetDateTime::parse));

    private record Type(char letter, Class<?> of, Function<String, Object> parser) {}

    private final int order;
    private final int size;

    /** For the {@code size} keys of the ORDER BY that has this text. */
    public KeysetText(String order, int size) {
        byte[] bytes = order.getBytes(StandardCharsets.UTF_8);
        this.order = checksum(bytes, bytes.length);
        this.size = size;
    }

    public String write(List<@Nullable Object> keys) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        try {
            out.writeInt(order);
            for (Object key : keys) {
                out.writeByte(key == null ? NULL : letter(key));
                if (key != null) {
                    // Unlike UTF-8, this keeps half of a surrogate pair.
                    out.writeUTF(text(key));
                }
            }
            out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        } catch (IOException longerThanItsFormat) {
            throw tooLong();
        }
        String text = encoded(bytes.toByteArray());
        if (text.length() > Keyset.MAX_LENGTH) {
            throw tooLong();
        }
        return text;
    }

    private static ValueException tooLong() {
        return new ValueException("the sort keys of the window's last row do not fit a keyset of " + Keyset.MAX_LENGTH
                + " characters. Sort by shorter values, such as the start of a text");
    }

    private static char letter(Object key) {
        for (Type type : TYPES) {
            if (type.of.isInstance(key)) {
                return type.letter;
            }
        }
        throw new ValueException("a keyset cannot hold a " + key.getClass().getName());
    }

    private static String text(Object key) {
        if (key instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return key instanceof BigDecimal decimal ? decimal.toPlainString() : key.toString();
    }

    /** With an exponent, a short text could stand for a number that fills the memory. */
    private static BigDecimal decimal(String text) {
        if (text.contains("e") || text.contains("E")) {
            throw damaged();
        }
        return new BigDecimal(text);
    }

    /** Throws an {@link IllegalArgumentException} unless {@link #write} could have made the text. */
    public List<@Nullable Object> read(String text) {
        ByteBuffer bytes = ByteBuffer.wrap(decoded(text));
        int end = bytes.limit() - Integer.BYTES;
        if (end < Integer.BYTES || bytes.getInt(end) != checksum(bytes.array(), end)) {
            throw damaged();
        } else if (bytes.getInt(0) != order) {
            throw new IllegalArgumentException(
                    "The keyset was made under another sort. Start again with Keyset.first.");
        }
        DataInputStream in =
                new DataInputStream(new ByteArrayInputStream(Arrays.copyOfRange(bytes.array(), Integer.BYTES, end)));
        List<@Nullable Object> keys = new ArrayList<>();
        try {
            while (in.available() > 0) {
                int letter = in.readByte();
                keys.add(letter == NULL ? null : parse(letter, in.readUTF()));
            }
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            throw damaged();
        }
        if (keys.size() != size) {
            throw damaged();
        }
        return keys;
    }

    private static Object parse(int letter, String text) {
        for (Type type : TYPES) {
            if (type.letter == letter) {
                return type.parser.apply(text);
            }
        }
        throw damaged();
    }

    private static String encoded(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    /** The decoder overlooks padding, and the unused bits of the last character. */
    private static byte[] decoded(String text) {
        byte[] bytes;
        try {
            bytes = Base64.getUrlDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw damaged();
        }
        if (!encoded(bytes).equals(text)) {
            throw damaged();
        }
        return bytes;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    public static IllegalArgumentException damaged() {
        return new IllegalArgumentException("The keyset is damaged. Pass the text of Window.next() as it is.");
    }
}
