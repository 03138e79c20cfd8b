package dev.twinstar.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program and its first arguments, to be run in a folder, on the JDK that runs the tests. */
public record Command(Path folder, List<String> words) {
    private static final String JDK = System.getProperty("java.home");
    private static final int MOST_MINUTES = 10;

    /** How a run ended, and what it wrote to each of its two streams. */
    public record Outcome(int status, String printed, String logged) {
        public String output() {
            return printed + logged;
        }

        public Outcome succeeded() {
            assertThat(status).as(output()).isZero();
            return this;
        }

        public Outcome failed() {
            assertThat(status).as(output()).isNotZero();
            return this;
        }
    }

    public static Command of(Path folder, Path program) {
        return new Command(folder, List.of(program.toString()));
    }

    public static Command ofJdk(Path folder, String tool) {
        return of(folder, Path.of(JDK, "bin", tool));
    }

    public Command with(String... arguments) {
        return new Command(
                folder, Stream.concat(words.stream(), Stream.of(arguments)).toList());
    }

    /** The streams go to files, since a daemon that the program leaves behind could hold a pipe open. */
    public Outcome run(String... arguments) throws IOException, InterruptedException {
        Path printed = Files.createTempFile("twinstar-", ".out");
        Path logged = Files.createTempFile("twinstar-", ".err");
        ProcessBuilder builder = new ProcessBuilder(with(arguments).words())
                .directory(folder.toFile())
                .redirectOutput(printed.toFile())
                .redirectError(logged.toFile());
        builder.environment().put("JAVA_HOME", JDK);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(MOST_MINUTES, TimeUnit.MINUTES))
                    .as("%s ends in time", builder.command())
                    .isTrue();
            return new Outcome(process.exitValue(), read(printed), read(logged));
        } finally {
            process.destroyForcibly();
            Files.delete(printed);
            Files.delete(logged);
        }
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\r\n", "\n");
    }
}
