package data;

import dev.twinstar.Queries;
import dev.twinstar.Query;

@Queries(schema = "db/schema.sql")
public interface People {
    @Query("SELECT ** FROM person WHERE id = :id")
    Person find(long id);
}
