package dev.twinstar.peers.contenders;

import dev.twinstar.Column;
import dev.twinstar.Convert;
import java.util.Optional;

/** A row of the types that applications make for themselves: an id of its own, an enum, a converted value, an Optional. */
public record Product(
        ProductId id,
        String name,
        Grade grade,
        @Column("price_cents") @Convert(Money.AsCents.class) Money price,
        Optional<String> note,
        int stock) {

    /** A record that some peer needs in the place of this one. */
    public interface Twin {
        Product product();
    }
}
