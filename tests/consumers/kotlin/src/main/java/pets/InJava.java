package pets;

import dev.twinstar.Queries;
import dev.twinstar.Query;

/** kapt processes the module's Java too. */
@Queries
public interface InJava {
    @Query("SELECT ** FROM pet WHERE id = :id")
    Pet get(long id);
}
