package dev.twinstar.spring.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinstar.runtime.Change;
import dev.twinstar.runtime.JsonCodec;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ChangeModulesTest {
    record Patch(Change<String> title, Change<String> summary) {}

    @Test
    void springBootsMappersReadAPatch() {
        String json = "{\"summary\":null}";
        Patch patch = new Patch(Change.keep(), Change.to(null));

        new ApplicationContextRunner().withUserConfiguration(Application.class).run(context -> {
            assertThat(context.getBean(ObjectMapper.class).readValue(json, Patch.class))
                    .isEqualTo(patch);
            // Only Spring Boot 4 has this bean, which uses the mapper of Jackson 3.
            for (JsonCodec codec : context.getBeansOfType(JsonCodec.class).values()) {
                assertThat(codec.fromJson(json, Patch.class)).isEqualTo(patch);
            }
        });
    }
}
