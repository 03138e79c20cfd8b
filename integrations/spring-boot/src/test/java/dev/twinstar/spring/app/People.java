package dev.twinstar.spring.app;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import java.util.Optional;

@Queries
interface People {
    @Query("SELECT ** FROM person WHERE id = :id")
    Optional<Person> find(long id);

    @Update("INSERT INTO person (**) VALUES (:**)")
    void add(Person person);
}
