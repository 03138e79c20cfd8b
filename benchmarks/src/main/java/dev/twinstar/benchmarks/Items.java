package dev.twinstar.benchmarks;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Sql;
import org.jspecify.annotations.Nullable;

@Queries
interface Items {
    @Query("SELECT ** FROM item WHERE id = :id")
    Item find(long id);

    @Query("SELECT ** FROM ${table} [[ WHERE id = :id ]] [[ AND name = :name ]]")
    Item search(String table, @Nullable Long id, @Nullable String name);

    @Query("${sql}")
    Item run(Sql sql, long id);
}
