package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.read.Mirrors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The types that need no converter, with the constant in {@code Values} for each. */
final class BuiltIns {
    private static final Map<Class<?>, String> CONSTANTS = Map.ofEntries(
            Map.entry(Boolean.class, "BOOLEAN"),
            Map.entry(Byte.class, "BYTE"),
            Map.entry(Short.class, "SHORT"),
            Map.entry(Integer.class, "INT"),
            Map.entry(Long.class, "LONG"),
            Map.entry(Float.class, "FLOAT"),
            Map.entry(Double.class, "DOUBLE"),
            Map.entry(Character.class, "CHAR"),
            Map.entry(String.class, "STRING"),
            Map.entry(BigDecimal.class, "BIG_DECIMAL"),
            Map.entry(BigInteger.class, "BIG_INTEGER"),
            Map.entry(UUID.class, "UUID"),
            Map.entry(LocalDate.class, "LOCAL_DATE"),
            Map.entry(LocalTime.class, "LOCAL_TIME"),
            Map.entry(LocalDateTime.class, "LOCAL_DATE_TIME"),
            Map.entry(OffsetDateTime.class, "OFFSET_DATE_TIME"),
            Map.entry(ZonedDateTime.class, "ZONED_DATE_TIME"),
            Map.entry(Instant.class, "INSTANT"));

    private BuiltIns() {}

    static @Nullable Mapping find(TypeMirror boxed) {
        if (boxed instanceof ArrayType array && array.getComponentType().getKind() == TypeKind.BYTE) {
            return new Mapping.BuiltIn(TypeName.get(byte[].class), "BYTES");
        }
        return CONSTANTS.entrySet().stream()
                .filter(entry -> Mirrors.is(boxed, entry.getKey()))
                .map(entry -> new Mapping.BuiltIn(ClassName.get(entry.getKey()), entry.getValue()))
                .findFirst()
                .orElse(null);
    }
}
