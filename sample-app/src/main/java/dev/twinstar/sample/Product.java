package dev.twinstar.sample;

import dev.twinstar.Column;
import dev.twinstar.Id;

record Product(
        @Id Sku sku,
        String name,
        Category category,
        @Column("price_cents") Money price,
        int stock) {}
