package dev.twinstar.peers.contenders;

import java.util.Optional;
import org.seasar.doma.Column;
import org.seasar.doma.Entity;

/** {@code Product} as Doma needs it. */
@Entity
public record DomaProduct(
        ProductId id,
        String name,
        Grade grade,
        @Column(name = "price_cents") Money price,
        Optional<String> note,
        int stock)
        implements Product.Twin {
    @Override
    public Product product() {
        return new Product(id, name, grade, price, note, stock);
    }
}
