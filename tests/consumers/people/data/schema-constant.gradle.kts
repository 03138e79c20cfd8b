val schemaConstant = tasks.register("schemaConstant") {
    val scripts = fileTree("src/main/resources/db")
    val folder = layout.buildDirectory.dir("generated/sources/schema")
    inputs.files(scripts)
    outputs.dir(folder)
    doLast {
        val version = scripts.sorted().map { it.name + it.readText() }.hashCode()
        val source = """package data; interface Schema { String PATH = "db/schema.sql"; } // $version"""
        folder.get().file("Schema.java").asFile.writeText(source)
    }
}

sourceSets.main {
    java.srcDir(schemaConstant)
}
