package dev.twinstar.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.twinstar.Json;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

class JacksonCodecTest {
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    @JsonSubTypes({@JsonSubTypes.Type(Circle.class), @JsonSubTypes.Type(Box.class)})
    interface Shape {}

    record Circle(int radius) implements Shape {}

    record Box(int width, int height) implements Shape {}

    record Drawing(
            @Json List<Shape> shapes,
            @Json Map<String, List<LocalDate>> edits,
            @Json Optional<Shape> frame) {}

    record Faulty(int size) {
        @Override
        public int size() {
            throw new IllegalStateException("unreadable");
        }
    }

    @Queries
    interface Drawings {
        @Update("INSERT INTO drawing (**) VALUES (:**)")
        void add(Drawing drawing);

        @Query("SELECT ** FROM drawing")
        Drawing only();

        @Update("UPDATE drawing SET frame = :frame")
        void reframe(@Json String frame);

        @Update("UPDATE drawing SET frame = :frame")
        void spoil(@Json Faulty frame);
    }

    private static final Drawing DRAWING = new Drawing(
            List.of(new Circle(1), new Box(2, 3)),
            Map.of("ada", List.of(LocalDate.of(2025, 3, 30))),
            Optional.of(new Box(4, 5)));

    private Drawings drawings;

    @BeforeEach
    void addDrawing(TestDb db) {
        db.run("CREATE TABLE drawing (shapes JSON, edits JSON, frame JSON)");
        DataSource dataSource = db.dataSource();
        Database database = Database.builder(dataSource)
                .jsonCodec(new JacksonCodec(new JsonMapper()))
                .build();
        drawings = new JacksonCodecTest_DrawingsImpl(database);
        drawings.add(DRAWING);
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void genericAndPolymorphicTypesComeBackAsTheyWent(TestDb db) {
        assertThat(drawings.only()).isEqualTo(DRAWING);
        assertThat(db.rows("SELECT edits FROM drawing")).containsExactly("{\"ada\":[\"2025-03-30\"]}");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void jsonNullIsAbsent(TestDb db) {
        drawings.reframe("null");

        assertThat(db.rows("SELECT count(frame) FROM drawing")).containsExactly("1");
        assertThat(drawings.only().frame()).isEmpty();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aDocumentThatDoesNotFitNamesItsColumn() {
        drawings.reframe("[1, 2]");

        assertThatThrownBy(() -> assertThat(drawings.only()).isNotNull())
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("cannot read column frame")
                .hasMessageContaining("Drawings.only")
                .rootCause()
                .isInstanceOf(JacksonException.class);
    }

    @OnDatabases(Db.H2)
    void aValueThatCannotBeWrittenNamesItsParameter() {
        assertThatThrownBy(() -> drawings.spoil(new Faulty(1)))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("cannot bind :frame")
                .hasRootCauseMessage("unreadable");
    }
}
