package dev.twinstar.spring.consumers;

import dev.twinstar.tests.support.Command;
import dev.twinstar.tests.support.StagedRepository;
import java.io.IOException;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** A copy of a Spring Boot project in {@code tests/consumers}, which Maven builds from the packaged jars. */
final class ServiceProject implements AutoCloseable {
    private static final Path SOURCES = Path.of("../..");

    private final StagedRepository repository;
    private final Command maven;

    /** The copy gets the project's name, in that folder. */
    ServiceProject(String name, Path folder) throws IOException {
        Path project = folder.resolve(name);
        FileSystemUtils.copyRecursively(SOURCES.resolve("tests/consumers").resolve(name), project);
        repository = new StagedRepository(folder.resolve("repository"), SOURCES);
        repository.stageModule("jackson", SOURCES.resolve("integrations/jackson"), "pom.xml");
        repository.stageModule("jackson2", SOURCES.resolve("integrations/jackson2"), "pom.xml");
        repository.stageModule("spring-boot-starter", Path.of("."), "pom.xml");
        maven = repository.maven(project).with("-ntp");
    }

    Command.Outcome maven(String... arguments) throws IOException, InterruptedException {
        return maven.run(arguments);
    }

    @Override
    public void close() throws IOException {
        repository.close();
    }
}
