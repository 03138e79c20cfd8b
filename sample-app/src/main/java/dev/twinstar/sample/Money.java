package dev.twinstar.sample;

import dev.twinstar.Converter;
import java.math.BigDecimal;

/** An amount in euros, stored as whole cents. */
record Money(long cents) {

    @Override
    public String toString() {
        return "EUR " + BigDecimal.valueOf(cents, 2);
    }

    static final class AsCents implements Converter<Money, Long> {
        @Override
        public Long toDatabase(Money value) {
            return value.cents();
        }

        @Override
        public Money fromDatabase(Long value) {
            return new Money(value);
        }
    }
}
