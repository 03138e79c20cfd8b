plugins {
    java
}

repositories {
    mavenLocal()
}

dependencies {
    implementation(project(":data"))
    annotationProcessor("dev.twinstar:twinstar-processor:0.1.0-SNAPSHOT")
}

tasks.compileJava {
    options.compilerArgs.addAll(listOf("-parameters", "-Xlint:all,-processing", "-Werror"))
}
