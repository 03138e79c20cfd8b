package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.call.Arguments;
import dev.twinstar.runtime.internal.value.BoundValue;
import dev.twinstar.runtime.internal.value.Elements;
import dev.twinstar.runtime.internal.value.Kind;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.UUID;

/** Rows in the binary format of PostgreSQL's COPY. A method that gives false has met what only INSERT should judge. */
final class CopyData {
    /** The signature, no flags, and no extension. */
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    private static final int NULL = -1;
    private static final short END = -1;
    private static final byte JSONB_VERSION = 1;
    private static final short NEGATIVE = 0x4000;
    private static final int MOST_DIGITS = 1000;

    /** A numeric's digits are in base 10,000. */
    private static final int GROUP = 4;

    /** Enough for any value of fixed size, or for the head of an array, with its length. */
    private static final int FIXED_ROOM = 32;

    private static final long SECONDS_A_DAY = 86_400;
    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private ByteBuffer data = ByteBuffer.allocate(1 << 16).put(HEADER);

    int size() {
        return data.position();
    }

    /** The whole input of one COPY, which must be read before another row is added. */
    InputStream take() {
        room(Short.BYTES).putShort(END);
        InputStream all = new ByteArrayInputStream(data.array(), 0, data.position());
        data.position(HEADER.length);
        return all;
    }

    boolean add(List<CopyColumn> columns, Arguments row) {
        int start = data.position();
        room(Short.BYTES).putShort((short) row.size());
        for (int i = 0; i < row.size(); i++) {
            CopyColumn column = columns.get(i);
            if (!field(column.type(), column.elementOid(), row.get(i))) {
                data.position(start);
                return false;
            }
        }
        return true;
    }

    private boolean field(CopyType type, int elementOid, BoundValue stored) {
        Object value = stored.value();
        boolean fits = elementOid == 0 ? type.takes(stored.kind()) : stored.kind() == Kind.ARRAY;
        int start = room(FIXED_ROOM).putInt(NULL).position();
        if (value == null) {
            return fits || stored.kind() == Kind.OBJECT;
        }
        if (!fits || !(elementOid == 0 ? value(type, value) : array(type, elementOid, (Elements) value))) {
            return false;
        }
        data.putInt(start - Integer.BYTES, data.position() - start);
        return true;
    }

    private boolean array(CopyType type, int elementOid, Elements elements) {
        boolean hasNull = elements.values().stream().anyMatch(element -> element.value() == null);
        data.putInt(1).putInt(hasNull ? 1 : 0).putInt(elementOid);
        // The one dimension's length and first index.
        data.putInt(elements.size()).putInt(1);
        return type.takes(elements.kinds().get(0))
                && elements.values().stream().allMatch(element -> field(type, 0, element));
    }

    private boolean value(CopyType type, Object value) {
        switch (type) {
            case BOOL -> data.put((byte) ((Boolean) value ? 1 : 0));
            case INT2 -> {
                long whole = ((Number) value).longValue();
                data.putShort((short) whole);
                return whole == (short) whole;
            }
            case INT4 -> {
                long whole = ((Number) value).longValue();
                data.putInt((int) whole);
                return whole == (int) whole;
            }
            case INT8 -> data.putLong(((Number) value).longValue());
            case FLOAT4 -> data.putFloat((Float) value);
            case FLOAT8 -> data.putDouble((Double) value);
            case NUMERIC -> {
                return numeric(
                        value instanceof BigDecimal decimal
                                ? decimal
                                : BigDecimal.valueOf(((Number) value).longValue()));
            }
            case JSONB -> {
                data.put(JSONB_VERSION);
                return text((String) value);
            }
            case BYTEA -> bytes((byte[]) value);
            case UUID ->
                data.putLong(((UUID) value).getMostSignificantBits()).putLong(((UUID) value).getLeastSignificantBits());
            case DATE -> {
                long day = ((LocalDate) value).toEpochDay();
                data.putInt((int) (day - EPOCH_DAY));
                return isOrdinary(day);
            }
            case TIME -> data.putLong(((LocalTime) value).toNanoOfDay() / 1000);
            case TIMESTAMP, TIMESTAMPTZ -> {
                if (value instanceof Timestamp stamp) {
                    return value(type, type == CopyType.TIMESTAMP ? stamp.toLocalDateTime() : stamp.toInstant());
                }
                return value instanceof LocalDateTime time
                        ? timestamp(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.MICRO_OF_SECOND))
                        : timestamp(
                                ((Instant) value).getEpochSecond(), ((Instant) value).get(ChronoField.MICRO_OF_SECOND));
            }
            default -> {
                return text((String) value);
            }
        }
        return true;
    }

    private boolean timestamp(long epochSecond, int micros) {
        data.putLong((epochSecond - EPOCH_DAY * SECONDS_A_DAY) * 1_000_000 + micros);
        return isOrdinary(Math.floorDiv(epochSecond, SECONDS_A_DAY));
    }

    /** The driver makes an infinity of some other days. */
    private static boolean isOrdinary(long epochDay) {
        return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
    }

    private boolean text(String text) {
        bytes(text.getBytes(StandardCharsets.UTF_8));
        return text.indexOf('\0') < 0;
    }

    private void bytes(byte[] bytes) {
        room(bytes.length).put(bytes);
    }

    private boolean numeric(BigDecimal value) {
        if (value.precision() + Math.abs((long) value.scale()) > MOST_DIGITS) {
            return false;
        }
        int scale = Math.max(0, value.scale());
        int groupsAfterPoint = (scale + GROUP - 1) / GROUP;
        String digits = value.abs().movePointRight(groupsAfterPoint * GROUP).toPlainString();
        int groups = (digits.length() + GROUP - 1) / GROUP;
        room(FIXED_ROOM + groups * Short.BYTES)
                .putShort((short) groups)
                .putShort((short) (groups - groupsAfterPoint - 1))
                .putShort(value.signum() < 0 ? NEGATIVE : 0)
                .putShort((short) scale);
        for (int end = digits.length() - (groups - 1) * GROUP; end <= digits.length(); end += GROUP) {
            data.putShort((short) Integer.parseInt(digits, Math.max(0, end - GROUP), end, 10));
        }
        return true;
    }

    private ByteBuffer room(int bytes) {
        if (data.remaining() < bytes) {
            data = ByteBuffer.allocate(Math.addExact(data.capacity(), Math.max(data.capacity(), bytes)))
                    .put(data.flip());
        }
        return data;
    }
}
