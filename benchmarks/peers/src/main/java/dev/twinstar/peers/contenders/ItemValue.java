package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.Item;
import java.beans.ConstructorProperties;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The columns of {@link Item} as a class with final fields, which is made by its constructor. */
public final class ItemValue {
    private final long id;
    private final String name;
    private final String sku;
    private final String note;
    private final int stock;
    private final @Nullable Integer minimum;
    private final long views;
    private final double weight;
    private final boolean active;
    private final BigDecimal price;
    private final LocalDate added;
    private final LocalDateTime changed;

    @ConstructorProperties({
        "id", "name", "sku", "note", "stock", "minimum", "views", "weight", "active", "price", "added", "changed"
    })
    public ItemValue(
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
            LocalDateTime changed) {
        this.id = id;
        this.name = name;
        this.sku = sku;
        this.note = note;
        this.stock = stock;
        this.minimum = minimum;
        this.views = views;
        this.weight = weight;
        this.active = active;
        this.price = price;
        this.added = added;
        this.changed = changed;
    }

    public long getId() {
        return id;
    }

    public String getName() {
        return name;
    }

    public String getSku() {
        return sku;
    }

    public String getNote() {
        return note;
    }

    public int getStock() {
        return stock;
    }

    public @Nullable Integer getMinimum() {
        return minimum;
    }

    public long getViews() {
        return views;
    }

    public double getWeight() {
        return weight;
    }

    public boolean isActive() {
        return active;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public LocalDate getAdded() {
        return added;
    }

    public LocalDateTime getChanged() {
        return changed;
    }

    public Item toItem() {
        return new Item(id, name, sku, note, stock, minimum, views, weight, active, price, added, changed);
    }
}
