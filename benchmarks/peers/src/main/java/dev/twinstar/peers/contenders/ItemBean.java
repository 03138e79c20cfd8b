package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.Item;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The columns of {@link Item} as a bean, which is filled by its setters. */
@SuppressWarnings("NullAway.Init") // every contender calls every setter
public class ItemBean {
    private long id;
    private String name;
    private String sku;
    private String note;
    private int stock;
    private @Nullable Integer minimum;
    private long views;
    private double weight;
    private boolean active;
    private BigDecimal price;
    private LocalDate added;
    private LocalDateTime changed;

    public long getId() {
        return id;
    }

    public void setId(long id) {
        this.id = id;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public String getSku() {
        return sku;
    }

    public void setSku(String sku) {
        this.sku = sku;
    }

    public String getNote() {
        return note;
    }

    public void setNote(String note) {
        this.note = note;
    }

    public int getStock() {
        return stock;
    }

    public void setStock(int stock) {
        this.stock = stock;
    }

    public @Nullable Integer getMinimum() {
        return minimum;
    }

    public void setMinimum(@Nullable Integer minimum) {
        this.minimum = minimum;
    }

    public long getViews() {
        return views;
    }

    public void setViews(long views) {
        this.views = views;
    }

    public double getWeight() {
        return weight;
    }

    public void setWeight(double weight) {
        this.weight = weight;
    }

    public boolean isActive() {
        return active;
    }

    public void setActive(boolean active) {
        this.active = active;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public void setPrice(BigDecimal price) {
        this.price = price;
    }

    public LocalDate getAdded() {
        return added;
    }

    public void setAdded(LocalDate added) {
        this.added = added;
    }

    public LocalDateTime getChanged() {
        return changed;
    }

    public void setChanged(LocalDateTime changed) {
        this.changed = changed;
    }

    public Item toItem() {
        return new Item(id, name, sku, note, stock, minimum, views, weight, active, price, added, changed);
    }
}
