package dev.twinstar.spring.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.jackson.JacksonCodec;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.spring.app.Profiles.Settings;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.json.JsonMapper;

class Boot4JsonTest {
    private static final Settings LONDON = new Settings("London");

    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withUserConfiguration(Application.class)
            .withPropertyValues("spring.jackson.property-naming-strategy=SNAKE_CASE");

    static class OwnMapper {
        @Bean
        JsonCodec storedJson() {
            return new JacksonCodec(JsonMapper.builder().build());
        }
    }

    @Test
    void documentsAreWrittenByTheApplicationsMapper() {
        runner.run(context -> {
            Profiles profiles = context.getBean(Profiles.class);
            profiles.add(LONDON);

            assertThat(profiles.stored()).isEqualTo("{\"home_town\":\"London\"}");
        });
    }

    @Test
    void aCodecBeanKeepsStoredDocumentsApartFromTheWebApi() {
        runner.withUserConfiguration(OwnMapper.class).run(context -> {
            Profiles profiles = context.getBean(Profiles.class);
            profiles.add(LONDON);

            assertThat(profiles.stored()).isEqualTo("{\"homeTown\":\"London\"}");
            assertThat(profiles.settings()).isEqualTo(LONDON);
            assertThat(context.getBean(JsonMapper.class).writeValueAsString(LONDON))
                    .contains("home_town");
        });
    }
}
