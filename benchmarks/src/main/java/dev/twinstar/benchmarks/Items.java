package dev.twinstar.benchmarks;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import java.util.List;

@Queries
interface Items {
    @Query("SELECT ** FROM item")
    List<Item> all();
}
