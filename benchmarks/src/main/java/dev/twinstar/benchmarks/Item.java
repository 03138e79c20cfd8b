package dev.twinstar.benchmarks;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The row of twelve columns that most benchmarks read and write. */
public record Item(
        long id,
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
