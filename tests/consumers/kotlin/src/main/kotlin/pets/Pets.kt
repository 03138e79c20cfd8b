package pets

import dev.twinstar.*
import dev.twinstar.runtime.Sort
import java.time.LocalDate

data class Pet(@Id val id: Long, @Column("pet_name") val name: String, val born: LocalDate?)

data class Badge(val id: Long, val petName: String, val born: LocalDate?) {
    @Transient val shout = petName.uppercase()
    val year by lazy { born?.year }
}

data class Home(val city: String)

data class Owner(@Id val id: Long, val name: String, @Embedded(prefix = "home_") val home: Home?, @From("p") val pets: List<Pet>)

@Queries(schema = ["db/schema.sql"])
interface Pets {
    @Query("SELECT ** FROM pet WHERE id = :id")
    fun find(id: Long): Pet?

    @Update("INSERT INTO pet (**) VALUES (:**)")
    fun add(pet: Pet)

    @Query($$"""
        SELECT ** FROM pet WHERE id IN (:ids)
        [[ AND born > :after ]]
        ORDER BY ${sort}""")
    fun search(ids: List<Long>, sort: Sort<Pet>, after: LocalDate? = null): List<Pet>

    @Transaction
    fun addAll(pets: List<Pet>) = pets.forEach(::add)

    @Transaction
    fun addAndThrow(pet: Pet) {
        add(pet)
        throw java.io.IOException("undeclared")
    }

    @Query("SELECT o.** FROM owner o LEFT JOIN pet p ON p.owner_id = o.id ORDER BY o.id, p.id")
    fun owners(): List<Owner>

    @Query("SELECT coalesce(max(pet_name), :default) FROM pet WHERE id = :pet.id")
    fun nameOr(pet: Pet, default: String): String

    @Query("SELECT ** FROM pet WHERE id = :id")
    fun badge(id: Long): Badge

    @get:Query("SELECT count(*) FROM pet")
    val count: Int
}

class Late(val id: Long) {
    lateinit var petName: String
}

/** Its schema is not checked, so that NULL reaches types that cannot hold it. */
@Queries
interface Nulls {
    @Query("SELECT 1 AS id, CAST(NULL AS VARCHAR) AS pet_name, CAST(NULL AS DATE) AS born")
    fun row(): Pet

    @Query("SELECT CAST(NULL AS VARCHAR) AS pet_name")
    fun value(): String

    @Query("SELECT 1 AS id, CAST(NULL AS VARCHAR) AS pet_name")
    fun late(): Late

    @Query("SELECT CAST(NULL AS VARCHAR) AS pet_name")
    fun values(): List<String>

    @Query("SELECT CAST(NULL AS VARCHAR) AS pet_name")
    fun nullableValues(): List<String?>
}
