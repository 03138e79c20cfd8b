package pets

import dev.twinstar.runtime.Database
import dev.twinstar.runtime.Sort
import java.sql.Connection
import java.sql.DriverManager
import java.time.LocalDate

fun connect(): Connection = DriverManager.getConnection("jdbc:h2:mem:;INIT=RUNSCRIPT FROM 'classpath:db/schema.sql'")

private fun show(label: String, action: () -> Any?) = println("$label: " + runCatching(action).getOrElse { it.message })

fun main() = connect().use { connection ->
    var sql = ""
    val database = Database.builder(connection).listener { sql = it.sql() }.build()

    val pets: Pets = PetsImpl(database)
    pets.add(Pet(1, "Rex", born = null))
    println(pets.find(1)?.name)

    show("sql") { sql }
    show("absent") { pets.find(9) }
    pets.addAll(listOf(Pet(2, "Tom", LocalDate.of(2020, 1, 2))))
    show("sorted") { pets.search(listOf(1, 2), Sort.desc("name")).map { it.id } }
    show("filtered") { pets.search(listOf(1, 2), Sort.asc("id"), LocalDate.of(2019, 1, 1)) }
    show("keyword") { pets.nameOr(Pet(9, "", null), default = "stray") }
    show("in Java") { InJavaImpl(database).get(1) }
    runCatching { pets.addAll(listOf(Pet(3, "Kit", null), Pet(1, "Twin", null))) }
    show("thrown") { pets.addAndThrow(Pet(4, "Bo", null)) }
    show("count") { pets.count }

    connection.createStatement().execute("INSERT INTO owner VALUES (1, 'Ada', 'London'), (2, 'Alan', NULL)")
    connection.createStatement().execute("UPDATE pet SET owner_id = 1 WHERE id = 1")
    pets.owners().forEach { show("owner") { it } }

    val toys: Toys = ToysImpl(database)
    val ball = Toy(7, "Ball", true, Kind.BALL, listOf(Species.DOG), Money(250), Colour("red"))
    toys.add(ball.apply { note = "chewed" })
    show("insert") { sql }
    show("toy") { toys.ofKinds(listOf(Kind.BALL), ball).map { listOf(it == ball, it.note, it.title) } }
    show("defaults") { toys.defaults() }
    show("overloads") { toys.overloads() }
    show("bean") { toys.bean().run { listOf(id, label, isActive, note) } }

    val nulls: Nulls = NullsImpl(database)
    show("null in a row", nulls::row)
    show("null for lateinit", nulls::late)
    show("null as a value", nulls::value)
    show("null in a list", nulls::values)
    show("nullable list", nulls::nullableValues)
}
