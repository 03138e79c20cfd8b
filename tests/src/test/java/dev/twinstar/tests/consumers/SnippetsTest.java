package dev.twinstar.tests.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the manual says to put in a build is quoted from the projects that the tests here build. */
class SnippetsTest {
    private static final Pattern SNIPPET = Pattern.compile("(?s)```(?:xml|kotlin|sql)\\R(.*?)```");

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/getting-started.md", "docs/checks.md", "docs/kotlin.md"})
    void everyParagraphOfASnippetStandsInAProject(String page) throws IOException {
        String projects = squeezed(projects());

        List<String> paragraphs = SNIPPET.matcher(Files.readString(Path.of("..", page)))
                .results()
                .flatMap(snippet -> Stream.of(snippet.group(1).split("\\R\\R")))
                .toList();

        assertThat(paragraphs)
                .isNotEmpty()
                .filteredOn(paragraph -> !projects.contains(squeezed(paragraph)))
                .isEmpty();
    }

    @Test
    void theOutputOfTheFirstQueryIsTheOneThatIsAsserted() {
        assertThat(Path.of("../docs/getting-started.md")).content().contains(PeopleProject.FIRST_QUERY);
    }

    private static String squeezed(String text) {
        return text.replaceAll("\\s", "");
    }

    private static String projects() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(Path.of("consumers"))) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.(xml|kts?|sql)"))
                    .toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }
}
