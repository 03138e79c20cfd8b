package data;

import dev.twinstar.Queries;
import dev.twinstar.Query;

/** Its generated class uses {@code Patterns}, and it does not, so Gradle has that one written from its class file. */
@Queries
public interface Searches {
    @Query("SELECT last_name FROM person WHERE first_name LIKE :{Patterns.of(part)}")
    @Nullable
    String lastName(String part);
}
