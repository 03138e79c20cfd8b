package dev.twinstar.peers.contenders;

import dev.twinstar.Scalar;
import io.micronaut.core.convert.ConversionContext;
import io.micronaut.data.annotation.TypeDef;
import io.micronaut.data.model.DataType;
import io.micronaut.data.model.runtime.convert.AttributeConverter;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;
import org.seasar.doma.Domain;

@Scalar
@Domain(valueType = long.class, accessorMethod = "value")
@TypeDef(type = DataType.LONG, converter = ProductId.ForMicronaut.class)
public record ProductId(long value) {
    @Singleton
    static final class ForMicronaut implements AttributeConverter<ProductId, Long> {
        @Override
        public @Nullable Long convertToPersistedValue(@Nullable ProductId value, ConversionContext context) {
            return value == null ? null : value.value;
        }

        @Override
        public @Nullable ProductId convertToEntityValue(@Nullable Long stored, ConversionContext context) {
            return stored == null ? null : new ProductId(stored);
        }
    }
}
