plugins {
    `java-library`
    application
}

repositories {
    mavenLocal()
    mavenCentral()
}

dependencies {
    api("dev.twinstar:twinstar-runtime:0.1.0-SNAPSHOT")
    annotationProcessor("dev.twinstar:twinstar-processor:0.1.0-SNAPSHOT")
    runtimeOnly("com.h2database:h2:2.5.252")
}

tasks.compileJava {
    options.compilerArgs.add("-parameters")
    options.compilerArgs.add("-Atwinstar.resources=${file("src/main/resources")}")
    inputs.dir("src/main/resources/db").withPathSensitivity(PathSensitivity.RELATIVE)
}

application {
    mainClass = "data.FirstQuery"
}

tasks.compileJava {
    options.compilerArgs.addAll(listOf("-Xlint:all,-processing", "-Werror"))
}
