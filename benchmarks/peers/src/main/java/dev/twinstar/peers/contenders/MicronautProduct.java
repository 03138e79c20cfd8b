package dev.twinstar.peers.contenders;

import io.micronaut.data.annotation.Id;
import io.micronaut.data.annotation.MappedEntity;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code Product} as Micronaut Data needs it, which takes no Optional for a column. */
@MappedEntity("product")
public record MicronautProduct(
        @Id ProductId id,
        String name,
        Grade grade,
        Money priceCents,
        @Nullable String note,
        int stock) implements Product.Twin {
    @Override
    public Product product() {
        return new Product(id, name, grade, priceCents, Optional.ofNullable(note), stock);
    }
}
