package legacy

import dev.twinstar.*

data class Name(val id: Long, @Column("pet_name") val text: String)

interface Names {
    @Update("INSERT INTO pet (**) VALUES (:**)")
    fun add(name: Name)

    @Query("SELECT ** FROM pet WHERE id >= :from ORDER BY id")
    fun from(from: Long): List<Name>

    fun all() = from(0)

    @Transaction
    fun addAll(vararg names: Name) = names.forEach(::add)
}
