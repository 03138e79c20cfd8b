package dev.twinstar.runtime.spi;

import dev.twinstar.Converter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How values of a Java type are bound and read. {@link Values} has them. */
public interface ValueType<T> {
    /** A type that is stored as this one. Neither function is called with null. */
    <J> ValueType<J> map(Function<T, J> fromDatabase, Function<J, T> toDatabase);

    default <J> ValueType<J> convert(Converter<J, T> converter) {
        return map(converter::fromDatabase, converter::toDatabase);
    }

    /** A type that is bound as the part of it that {@code accessor} gives, and is never read. */
    <J> ValueType<J> from(Function<J, @Nullable T> accessor);
}
