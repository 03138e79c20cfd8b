package cards;

import data.Person;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import java.util.List;

@Queries
public interface Residents {
    @Query("SELECT ** FROM person WHERE city = :filter.city")
    List<Person> matching(Filter filter);
}
