package dev.twinstar.sample;

import dev.twinstar.Embedded;
import dev.twinstar.Id;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record Customer(
        @Id long id,
        String fullName,
        Optional<LocalDate> birthday,
        @Embedded(prefix = "ship_") Optional<Address> address) {

    record Address(@Nullable String street, @Nullable String city) {}
}
