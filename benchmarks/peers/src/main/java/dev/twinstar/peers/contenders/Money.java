package dev.twinstar.peers.contenders;

import dev.twinstar.Converter;
import io.micronaut.core.convert.ConversionContext;
import io.micronaut.data.annotation.TypeDef;
import io.micronaut.data.model.DataType;
import io.micronaut.data.model.runtime.convert.AttributeConverter;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;
import org.seasar.doma.Domain;

@Domain(valueType = long.class, accessorMethod = "cents")
@TypeDef(type = DataType.LONG, converter = Money.ForMicronaut.class)
public record Money(long cents) {
    public static final class AsCents implements Converter<Money, Long> {
        @Override
        public Long toDatabase(Money value) {
            return value.cents;
        }

        @Override
        public Money fromDatabase(Long cents) {
            return new Money(cents);
        }
    }

    @Singleton
    static final class ForMicronaut implements AttributeConverter<Money, Long> {
        @Override
        public @Nullable Long convertToPersistedValue(@Nullable Money value, ConversionContext context) {
            return value == null ? null : value.cents;
        }

        @Override
        public @Nullable Money convertToEntityValue(@Nullable Long stored, ConversionContext context) {
            return stored == null ? null : new Money(stored);
        }
    }
}
