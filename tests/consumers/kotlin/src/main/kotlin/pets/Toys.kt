package pets

import dev.twinstar.*

enum class Kind { BALL, ROPE }

enum class Species { CAT, DOG }

data class Money(val cents: Long)

object Cents : Converter<Money, Long> {
    override fun toDatabase(value: Money) = value.cents

    override fun fromDatabase(value: Long) = Money(value)
}

data class Colour(val name: String) {
    companion object : Converter<Colour, String> {
        override fun toDatabase(value: Colour) = value.name.uppercase()

        override fun fromDatabase(value: String) = Colour(value.lowercase())
    }
}

data class Toy(
    @field:Id val id: Long,
    @get:Column("label") val name: String,
    val isActive: Boolean,
    val kind: Kind,
    val suits: List<Species>,
    val price: Money,
    @Convert(Colour.Companion::class) val colour: Colour,
) {
    var note: String? = null

    val isCheap get() = price.cents < LIMIT
    val initial by lazy { name.first() }

    @Transient val title = name.uppercase()
    @kotlin.jvm.Transient var views = 0
    @dev.twinstar.Transient var clicks = 0

    companion object {
        const val LIMIT = 100
        var made = 0
    }
}

/** It has a constructor without parameters, which would leave the id at its default. */
data class Defaults(val id: Long = -1, @Column("label") var name: String = "none", var isActive: Boolean = false)

data class Overloads @JvmOverloads constructor(val id: Long, val label: String = "none", val note: String? = "none") {
    constructor(label: String, id: Long, note: String?) : this(-id, label, note)
}

abstract class Entity {
    var id: Long = 0
}

class Bean : Entity() {
    lateinit var label: String
    var isActive = false
    @JvmField var note: String? = null
}

@Queries(schema = ["db/schema.sql"], converters = [Cents::class])
interface Toys {
    @Update("INSERT INTO toy (**) VALUES (:**)")
    fun add(toy: Toy): Int

    @Query("SELECT ** FROM toy WHERE kind IN (:kinds) AND is_active = :like.isActive")
    fun ofKinds(kinds: List<Kind>, like: Toy): List<Toy>

    @Query("SELECT ** FROM toy")
    fun defaults(): Defaults

    @Query("SELECT ** FROM toy")
    fun overloads(): Overloads

    @Query("SELECT ** FROM toy")
    fun bean(): Bean
}
