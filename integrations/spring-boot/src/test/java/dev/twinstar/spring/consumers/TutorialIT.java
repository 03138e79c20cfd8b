package dev.twinstar.spring.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.spring.consumers.RunningService.Exchange;
import dev.twinstar.tests.support.WithBuildTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does what {@code docs/tutorial.md} says. The commands, the edit and the expected outputs are all read from the page. */
@WithBuildTool
class TutorialIT {
    private static final Path PAGE = Path.of("../../docs/tutorial.md");
    private static final Path PROJECT = Path.of("../../tests/consumers/tutorial");

    /** A path and a colon on a line of their own, and then the file. */
    private static final Pattern FILE = Pattern.compile("(?ms)^`([\\w./]+)`:\n\n```\\w+\n(.*?)```");

    /** A request, its answer, and then the statements that are logged. */
    private static final Pattern CALL =
            Pattern.compile("```console\n\\$ (curl .*)\n(.*)\n```\n(?:\n```log\n([^`]*)```)?");

    private static final Pattern CURL =
            Pattern.compile("curl (?:-X (\\w+) )?'?localhost:8080([^' ]+)'?(?: --json '(.*)')?");
    private static final Pattern START = Pattern.compile("```sh\nmvn (.*)\njava -jar (.*)\n```");

    /** The file, its line before and after, Maven's arguments, and parts of the lines that Maven prints. */
    private static final Pattern TYPO =
            Pattern.compile("```diff\n--- (.*)\n-(.*)\n\\+(.*)\n```\n[^`]*```console\n\\$ mvn (.*)\n([^`]*)```");

    @Test
    void thePageShowsEveryFileWhole() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(PROJECT)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(PROJECT.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }

        assertThat(find(FILE).stream().collect(Collectors.toMap(file -> file.group(1), file -> file.group(2))))
                .isEqualTo(files);
    }

    @Test
    void eachCommandPrintsWhatThePageShows(@TempDir Path folder) throws Exception {
        List<MatchResult> calls = find(CALL);
        assertThat(calls).as("No request is passed over").hasSameSizeAs(find(Pattern.compile("\\$ curl")));
        Path copy = folder.resolve("tutorial");
        try (ServiceProject project = new ServiceProject("tutorial", folder)) {
            MatchResult start = find(START).get(0);
            project.maven(start.group(1).split(" ", -1)).succeeded();
            List<String> shown = new ArrayList<>();
            List<String> seen = new ArrayList<>();
            try (RunningService service = new RunningService(copy.resolve(start.group(2)))) {
                for (MatchResult call : calls) {
                    Exchange exchange = service.send(request(call.group(1)));
                    shown.add(call.group(2));
                    seen.add(exchange.response().body());
                    if (call.group(3) != null) {
                        shown.add(withoutTimes(call.group(3)));
                        seen.add(withoutTimes(statements(exchange.logged())));
                    }
                }
            }
            assertThat(seen).isNotEmpty().isEqualTo(shown);

            MatchResult typo = find(TYPO).get(0);
            Path edited = copy.resolve(typo.group(1));
            Files.writeString(edited, Files.readString(edited).replace(typo.group(2), typo.group(3)));
            assertThat(project.maven(typo.group(4).split(" ", -1)).failed().output())
                    .containsSubsequence(typo.group(5).lines().toList());
        }
    }

    private static String request(String command) {
        Matcher curl = CURL.matcher(command);
        assertThat(curl.matches()).as(command).isTrue();
        String body = curl.group(3);
        String usualMethod = body == null ? "GET" : "POST";
        return (curl.group(1) == null ? usualMethod : curl.group(1)) + " " + curl.group(2)
                + (body == null ? "" : " " + body);
    }

    private static String statements(String log) {
        return Pattern.compile("(?m)^dev\\.twinstar\\.sql (.*)")
                .matcher(log)
                .results()
                .map(line -> line.group(1) + "\n")
                .collect(Collectors.joining());
    }

    private static String withoutTimes(String log) {
        return log.replaceAll(", \\d+ ms\\)", ")");
    }

    private static List<MatchResult> find(Pattern pattern) throws IOException {
        return pattern.matcher(Files.readString(PAGE)).results().toList();
    }
}
