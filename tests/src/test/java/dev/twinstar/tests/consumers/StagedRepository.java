package dev.twinstar.tests.consumers;

import dev.twinstar.tests.support.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A local Maven repository that holds what {@code mvn install} would put there. Every other group is a link into the
 * user's own, so nothing is fetched twice, nothing is installed, and an installed Twinstar is out of sight.
 */
final class StagedRepository implements AutoCloseable {
    private static final String VERSION = System.getProperty("twinstar.version");

    private final Path root;
    private final List<Path> links = new ArrayList<>();

    StagedRepository(Path root) throws IOException {
        this.root = root;
        Path usual = Path.of(System.getProperty("maven.repository"));
        linkAllBut("dev", usual, root);
        linkAllBut("twinstar", usual.resolve("dev"), root.resolve("dev"));
        stage("parent", "pom", Path.of("../pom.xml"));
        stageModule("annotations", "pom.xml");
        stageModule("runtime", "pom.xml");
        stageModule("processor", "target/reduced-pom.xml");
    }

    /** Gradle's {@code mavenLocal()} heeds it too. */
    String option() {
        return "-Dmaven.repo.local=" + root;
    }

    private void linkAllBut(String name, Path from, Path to) throws IOException {
        Files.createDirectories(to);
        if (!Files.isDirectory(from)) {
            return;
        }
        try (Stream<Path> groups = Files.list(from)) {
            for (Path group : groups.filter(each -> !each.endsWith(name)).toList()) {
                links.add(Files.createSymbolicLink(to.resolve(group.getFileName()), group));
            }
        }
    }

    private void stageModule(String module, String pom) throws IOException {
        stage(module, "pom", Path.of("..", module, pom));
        stage(module, "jar", Path.of(Jars.jar(module)));
    }

    private void stage(String module, String extension, Path file) throws IOException {
        String artifact = "twinstar-" + module;
        Path folder = Files.createDirectories(root.resolve(Path.of("dev", "twinstar", artifact, VERSION)));
        Files.copy(file, folder.resolve(artifact + "-" + VERSION + "." + extension));
    }

    /** Removes the links, so that whatever deletes the folder cannot reach through them. */
    @Override
    public void close() throws IOException {
        for (Path link : links) {
            Files.delete(link);
        }
    }
}
