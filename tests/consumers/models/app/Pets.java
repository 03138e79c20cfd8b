package app;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import model.Animal;
import model.Creature;
import model.ImmutableAnimal;
import model.Lombok;

@Queries
interface Pets {
    String FIRST = "SELECT ** FROM pet";
    String ADD = "INSERT INTO pet (**) VALUES (:**)";

    @Query(FIRST)
    Lombok.Bean bean();

    @Query(FIRST)
    Lombok.Constructed constructed();

    @Query(FIRST)
    Lombok.Built built();

    @Query(FIRST)
    Lombok.Inherited inherited();

    @Query(FIRST)
    Lombok.Fluent fluent();

    @Query(FIRST)
    Lombok.Mixed mixed();

    @Query(FIRST)
    Lombok.Created created();

    @Query(FIRST)
    Lombok.Named named();

    @Query(FIRST)
    Animal animal();

    @Query(FIRST)
    ImmutableAnimal immutable();

    @Query(FIRST)
    Creature creature();

    @Update(ADD)
    void add(Lombok.Bean pet);

    @Update(ADD)
    void add(Lombok.Inherited pet);

    @Update(ADD)
    void add(Animal pet);

    @Update(ADD)
    void add(Creature pet);
}
