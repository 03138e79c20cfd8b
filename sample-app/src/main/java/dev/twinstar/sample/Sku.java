package dev.twinstar.sample;

import dev.twinstar.Scalar;

/** The code on a product's label. */
@Scalar
record Sku(String code) {
    @Override
    public String toString() {
        return code;
    }
}
