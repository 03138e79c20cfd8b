package dev.twinstar.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinstar.runtime.Change;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ChangeModuleTest {
    record Patch(Change<String> title, Change<Long> views) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes(@JsonSubTypes.Type(value = Circle.class, name = "circle"))
    interface Shape {}

    record Circle(int radius) implements Shape {}

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Rich(
            Change<Shape> shape,
            Change<List<Shape>> shapes,
            @JsonFormat(shape = JsonFormat.Shape.STRING) Change<Integer> size) {}

    static class Bean {
        public Change<String> summary;
        private Change<String> title;

        public Change<String> getTitle() {
            return title;
        }

        public void setTitle(Change<String> title) {
            this.title = title;
        }
    }

    static final class Made extends Bean {
        @JsonCreator
        Made(@JsonProperty("id") long id) {}
    }

    static final class Outer {
        @JsonUnwrapped(prefix = "new_")
        public Bean bean;
    }

    private final JsonMapper mapper =
            JsonMapper.builder().addModule(new ChangeModule()).build();

    private void assertBothWays(String json, Object value) throws Exception {
        assertThat(mapper.readValue(json, value.getClass())).isEqualTo(value);
        assertThat(mapper.readTree(mapper.writeValueAsString(value))).isEqualTo(mapper.readTree(json));
    }

    @Test
    void anAbsentPropertyKeepsAndNullClears() throws Exception {
        assertBothWays("{}", new Patch(Change.keep(), Change.keep()));
        assertBothWays("{\"title\":null}", new Patch(Change.to(null), Change.keep()));
        assertBothWays("{\"title\":\"\",\"views\":7}", new Patch(Change.to(""), Change.to(7L)));
    }

    @Test
    void aValueIsReadAndWrittenAsItWouldBeAlone() throws Exception {
        String circle = "{\"@type\":\"circle\",\"radius\":2}";
        assertBothWays(
                "{\"shape\":" + circle + ",\"shapes\":[" + circle + "],\"size\":\"3\"}",
                new Rich(Change.to(new Circle(2)), Change.to(List.of(new Circle(2))), Change.to(3)));
        assertBothWays(
                "{\"shape\":null,\"shapes\":[]}", new Rich(Change.to(null), Change.to(List.of()), Change.keep()));
    }

    @Test
    void aBeanNeedsNoInitialValues() throws Exception {
        for (Class<? extends Bean> type : List.of(Bean.class, Made.class)) {
            Bean cleared =
                    mapper.readValue(type == Made.class ? "{\"summary\":null,\"id\":1}" : "{\"summary\":null}", type);
            assertThat(List.of(cleared.getTitle(), cleared.summary)).containsExactly(Change.keep(), Change.to(null));
            assertThat(mapper.writeValueAsString(cleared)).isEqualTo("{\"summary\":null}");
        }
        assertThat(mapper.writeValueAsString(new Bean())).isEqualTo("{}");

        Outer outer = mapper.readValue("{\"new_title\":\"x\"}", Outer.class);
        assertThat(outer.bean.summary).isEqualTo(Change.keep());
        assertThat(mapper.writeValueAsString(outer)).isEqualTo("{\"new_title\":\"x\"}");
    }

    @Test
    void onlyAPropertyCanBeKept() {
        assertThatThrownBy(() -> mapper.writeValueAsString(List.of(Change.keep())))
                .hasMessageContaining("no property");
    }

    @Test
    void withoutTheModuleNoChangeIsMadeOrWritten() throws Exception {
        JsonMapper plain = JsonMapper.builder().build();
        for (String value : List.of("\"x\"", "{}", "{\"value\":\"x\"}")) {
            assertThatThrownBy(() -> plain.readValue("{\"title\":" + value + "}", Patch.class))
                    .hasMessageContaining("Change");
        }
        // A statement refuses these nulls.
        assertThat(plain.readValue("{\"title\":null}", Patch.class)).isEqualTo(new Patch(null, null));
        assertThatThrownBy(() -> plain.writeValueAsString(new Patch(Change.to("x"), Change.keep())))
                .hasMessageContaining("register");
    }
}
