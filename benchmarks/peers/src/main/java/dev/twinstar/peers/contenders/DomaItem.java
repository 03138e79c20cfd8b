package dev.twinstar.peers.contenders;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;
import org.seasar.doma.Entity;
import org.seasar.doma.Id;
import org.seasar.doma.Table;

/** {@code Item} as Doma needs it. */
@Entity
@Table(name = "item")
public record DomaItem(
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
