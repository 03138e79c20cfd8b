package dev.twinstar.peers.contenders;

import dev.twinstar.Batch;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.benchmarks.Item;
import java.util.List;

@Queries
interface TwinstarItems {
    record Five(Item find, Item second, Item third, Item fourth, Item fifth) {}

    @Query("SELECT ** FROM item")
    List<Item> all();

    @Query("SELECT ** FROM item WHERE id = :id")
    Item find(long id);

    @Query("SELECT ** FROM item WHERE id = :id + 1")
    Item second(long id);

    @Query("SELECT ** FROM item WHERE id = :id + 2")
    Item third(long id);

    @Query("SELECT ** FROM item WHERE id = :id + 3")
    Item fourth(long id);

    @Query("SELECT ** FROM item WHERE id = :id + 4")
    Item fifth(long id);

    @Query("SELECT ** FROM product")
    List<Product> products();

    @Query("SELECT ** FROM item")
    List<ItemBean> beans();

    @Query("SELECT ** FROM item")
    List<ItemValue> values();

    @Parallel(oneTrip = true)
    Five five(long id);

    @Batch("INSERT INTO item (**) VALUES (:**)")
    void addAll(List<Item> items);
}
