package dev.twinstar.spring.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.Command;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A packaged application in a JVM of its own, on the loopback address. */
final class RunningService implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+) ");

    private final HttpClient client =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private final Path log;
    private final Process process;

    /** A response, and what the application logged while it made it. */
    record Exchange(HttpResponse<String> response, String logged) {}

    /** The options are the JVM's. */
    RunningService(Path jar, String... options) throws IOException {
        log = Files.createTempFile(jar.getParent(), "service-", ".log");
        Command java = Command.ofJdk(jar.getParent(), "java")
                .with("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .with(options)
                .with("-jar", jar.toString(), "--server.address=127.0.0.1", "--server.port=0")
                .with("--logging.pattern.console=%logger %msg%n");
        process = new ProcessBuilder(java.words())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    /** The request is a method, a path and perhaps a body, with spaces between. Headers are names and values in turn. */
    Exchange send(String request, String... headers) throws IOException, InterruptedException {
        String[] parts = request.split(" ", 3);
        URI address = URI.create("http://127.0.0.1:" + awaitPort() + parts[1]);
        String body = parts.length > 2 ? parts[2] : "";
        int logged = log().length();
        HttpRequest.Builder builder = HttpRequest.newBuilder(address)
                .header("Content-Type", body.startsWith("{") ? "application/json" : "text/plain")
                .method(parts[0], HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            builder.headers(headers);
        }
        HttpResponse<String> response = client.send(builder.build(), HttpResponse.BodyHandlers.ofString());
        return new Exchange(response, log().substring(logged));
    }

    private String awaitPort() throws IOException, InterruptedException {
        for (int tries = 0; ; tries++) {
            Matcher started = PORT.matcher(log());
            if (started.find()) {
                return started.group(1);
            }
            assertThat(process.isAlive() && tries < 3000)
                    .as("it starts:%n%s", log())
                    .isTrue();
            Thread.sleep(100);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
