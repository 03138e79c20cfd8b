package dev.twinstar.peers.contenders;

import io.micronaut.data.annotation.Id;
import io.micronaut.data.annotation.MappedEntity;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** {@code Item} as Micronaut Data needs it. */
@MappedEntity("item")
public record MicronautItem(
        @Id long id,
        String name,
        String sku,
        String note,
        int stock,
        @Nullable Integer minimum,
        long views,
        double weight,
        boolean active,
        BigDecimal price,
        LocalDate added,
        LocalDateTime changed) {}
