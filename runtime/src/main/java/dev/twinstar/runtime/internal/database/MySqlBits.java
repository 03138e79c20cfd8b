package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.value.Exact;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.ValueException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB send a BIT column as its bytes, but a BIT that {@code max} or {@code ifnull} has given as decimal
 * digits. Nothing says which it is, and the drivers take both for bytes: a false BIT(1) is then the digit's code, 48.
 */
final class MySqlBits {
    private static final Integer TINYINT_ID = 1;

    private static final Set<Kind> UNSIGNED = Set.of(Kind.SHORT, Kind.INT, Kind.FLOAT, Kind.DOUBLE, Kind.DECIMAL);

    private MySqlBits() {}

    static boolean isBit(ResultSetMetaData metaData, int index) throws SQLException {
        return "BIT".equals(metaData.getColumnTypeName(index));
    }

    /** The number, if the column is a BIT that the driver would misread as this kind; otherwise null. */
    static @Nullable BigInteger ifMisread(ResultColumn column, Kind kind, boolean mayBeBinaryTinyInt)
            throws SQLException {
        int type = column.jdbcType();
        if ((type != Types.BIT && type != Types.BOOLEAN) || !isBit(column.metaData(), column.index)) {
            return null;
        }
        byte[] sent = column.getBytes();
        // The drivers take the highest of 64 bits for a sign, as only a long that holds a mask may.
        if (sent != null && sent.length == Long.BYTES && sent[0] < 0 && UNSIGNED.contains(kind)) {
            return new BigInteger(1, sent);
        }
        String text = sent == null ? "" : new String(sent, StandardCharsets.ISO_8859_1);
        if (text.isEmpty() || !text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            return null;
        }
        int width = column.metaData().getPrecision(column.index);
        BigInteger asDigits = new BigInteger(text);
        if (asDigits.bitLength() > width || (text.length() > 1 && text.startsWith("0"))) {
            return null;
        }
        if (text.length() != bytesFor(width) || new BigInteger(1, sent).bitLength() > width) {
            return mayBeBinaryTinyInt && isTinyInt(column) ? null : asDigits;
        }
        // The drivers call a column read-only if it comes from no table.
        if (column.metaData().isReadOnly(column.index)) {
            throw new ValueException(
                    "the server does not say whether this computed BIT is bytes or digits. Add 0 to it");
        }
        return null;
    }

    /** Connector/J calls a TINYINT(1) a BIT too, and in the binary protocol its 48 looks like the digit 0. */
    private static boolean isTinyInt(ResultColumn column) throws SQLException {
        if (column.getLong() < '0') {
            return true;
        }
        Object metaData = column.metaData().unwrap(ResultSetMetaData.class);
        Object[] fields =
                (Object[]) DriverExtension.call(metaData, "com.mysql.cj.jdbc.result.ResultSetMetaData", "getFields");
        return DriverExtension.call(fields[column.index - 1], "com.mysql.cj.result.Field", "getMysqlTypeId")
                .equals(TINYINT_ID);
    }

    private static int bytesFor(int width) {
        return (width + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** As the drivers give a BIT that comes as bytes. */
    static Object as(Kind kind, BigInteger bits, ResultColumn column) throws SQLException {
        int width = column.metaData().getPrecision(column.index);
        if (kind == Kind.OBJECT && width == 1) {
            return bits.signum() != 0;
        } else if (kind != Kind.OBJECT && kind != Kind.BYTES) {
            return Exact.to(kind, bits);
        }
        byte[] whole = ByteBuffer.allocate(Long.BYTES).putLong(bits.longValue()).array();
        return Arrays.copyOfRange(whole, Long.BYTES - bytesFor(width), Long.BYTES);
    }
}
