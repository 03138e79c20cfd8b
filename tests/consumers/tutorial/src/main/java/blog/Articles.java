package blog;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.Version;
import dev.twinstar.runtime.Change;
import dev.twinstar.runtime.Crud;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Sort;
import org.jspecify.annotations.Nullable;

@Queries(schema = "db/migration")
interface Articles extends Crud<Article, Long> {
    @Query("SELECT ** FROM article [[ WHERE author = :author ]] ORDER BY ${sort}")
    Page<Article> search(@Nullable String author, Sort<Article> sort, Paging paging);

    record Patch(@Version int version, Change<String> title, Change<@Nullable String> summary) {}

    @Update("UPDATE article SET ** = :patch.** WHERE id = :id AND ** = :patch.**")
    boolean patch(long id, Patch patch);
}
