package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.Item;
import dev.twinstar.runtime.Database;
import java.util.List;

/** Twinstar with its defaults. */
public final class TwinstarContender implements Contender<Item>, ClassReader {
    private final TwinstarItems items;

    public TwinstarContender(Database database) {
        items = new TwinstarItemsImpl(database);
    }

    @Override
    public Class<Item> rowType() {
        return Item.class;
    }

    @Override
    public List<Item> all() {
        return items.all();
    }

    @Override
    public Item find(long id) {
        return items.find(id);
    }

    @Override
    public List<?> products() {
        return items.products();
    }

    @Override
    public List<ItemBean> beans() {
        return items.beans();
    }

    @Override
    public List<ItemValue> values() {
        return items.values();
    }

    @Override
    public List<String> names() {
        return items.all().stream().map(Item::name).toList();
    }

    @Override
    public List<Item> five(long id) {
        TwinstarItems.Five five = items.five(id);
        return List.of(five.find(), five.second(), five.third(), five.fourth(), five.fifth());
    }

    @Override
    public void addAll(List<Item> rows) {
        items.addAll(rows);
    }
}
