package pets

import dev.twinstar.*

// What cannot work. These interfaces have no @Queries, so that the build passes; Mistakes.java extends them.

@JvmInline
value class PetId(val value: Long)

interface Functions {
    @Query("SELECT ** FROM pet")
    suspend fun later(): List<Pet>

    @Query("SELECT ** FROM pet WHERE id = :id")
    fun byValue(id: PetId): Pet

    @get:Query("SELECT max(id) FROM pet")
    val highest: PetId

    @Transaction
    fun hidden(id: PetId) {}

    @Query("SELECT ** FROM pet")
    fun `all pets`(): List<Pet>
}

data class WithValue(var id: PetId = PetId(0), var name: String = "")

class ValueInBody(val name: String) {
    var id = PetId(0)
}

data class Keyword(val id: Long) {
    var default = false
}

data class Unassigned(val id: Long) {
    var visits = 0
        private set
}

data class Initialised(val id: Long) {
    val name = "none"
}

data class Skipped(val id: Long, @dev.twinstar.Transient val views: Int = 0)

interface Rows {
    @Query("SELECT ** FROM pet")
    fun withValue(): WithValue

    @Query("SELECT ** FROM pet")
    fun valueInBody(): ValueInBody

    @Query("SELECT id FROM pet")
    fun values(): List<PetId>

    @Query("SELECT ** FROM pet")
    fun keyword(): Keyword

    @Query("SELECT ** FROM pet")
    fun unassigned(): Unassigned

    @Query("SELECT ** FROM pet")
    fun initialised(): Initialised

    @Query("SELECT ** FROM pet")
    fun skipped(): Skipped
}

interface AgainstSchema {
    @Query("SELECT ** FROM owner")
    fun misplaced(): Pet

    @Query("SELECT home_city AS city FROM owner")
    fun nullable(): Home
}
