package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockConstruction;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;

import dev.twinstar.Ordered;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.mockito.MockedConstruction;
import org.mockito.MockedStatic;

/** A Mockito mock is given whole rows. Each test mocks a class of its own, since a class stays redefined. */
class MockedHelpersTest {
    private static final Person ANN = new Person(1, "Ann", "Rome");

    record Person(long id, String name, String city) {}

    record Town(long id, String city) {}

    @Queries
    interface People {
        @Query("SELECT ** FROM person")
        Person one();

        @Query("SELECT ** FROM person")
        Town town();

        default void print(Person one, List<String> out) {
            out.add(StepHelper.show(one));
        }

        @Ordered("print")
        void report(List<String> out);
    }

    static final class Mailer {
        String welcome(Person person) {
            return person.name();
        }
    }

    static class Greeter {
        final String greet(Person person) {
            return person.name();
        }
    }

    record Printer(String prefix) {
        String print(Person person) {
            return prefix + person.name();
        }
    }

    static final class Lazy {
        String show(Person person) {
            return person.name();
        }
    }

    interface Registry {
        Lazy lazy();
    }

    static class Names {
        static String of(Person person) {
            return person.name();
        }
    }

    static class LateNames {
        static String of(Person person) {
            return person.name();
        }
    }

    static class StepHelper {
        static String show(Person person) {
            return person.name();
        }
    }

    static class Badge {
        final String name;

        Badge(Person person) {
            name = person.name();
        }
    }

    static class Service {
        static String run(People people) {
            return show(people.one());
        }

        static String show(Person person) {
            return person.name();
        }
    }

    private TestDb db;
    private People people;

    @BeforeEach
    void fill(TestDb given) {
        db = given;
        db.run("CREATE TABLE person AS SELECT 1 AS id, 'Ann' AS name, 'Rome' AS city");
        people = new MockedHelpersTest_PeopleImpl(db.database());
    }

    @OnDatabases(Db.H2)
    @SuppressWarnings("DirectInvocationOnMock") // these calls are the code under test
    void finalClassesFinalMethodsRecordsAndSpies() {
        Mailer mailer = mock(Mailer.class);
        Greeter greeter = spy(new Greeter());
        Printer printer = mock(Printer.class);

        assertThat(mailer.welcome(people.one())).isNull();
        assertThat(greeter.greet(people.one())).isEqualTo("Ann");
        assertThat(printer.print(people.one())).isNull();

        verify(mailer).welcome(ANN);
        verify(greeter).greet(ANN);
        verify(printer).print(ANN);
    }

    @OnDatabases(Db.H2)
    void aDeepStubThatIsMadeAfterTheQuery() {
        Registry registry = mock(Registry.class, RETURNS_DEEP_STUBS);
        Person person = people.one();

        assertThat(registry.lazy().show(person)).isNull();

        verify(registry.lazy()).show(ANN);
    }

    private String name() {
        return Names.of(people.one());
    }

    @OnDatabases(Db.H2)
    void aCallIsNarrowedUntilItsOwnHelperIsMocked() {
        assertThat(mock(Registry.class).lazy()).isNull();
        assertThat(name()).isEqualTo("Ann");
        assertThat(db.lastSent()).isEqualTo("SELECT name FROM person");

        try (MockedStatic<Names> names = mockStatic(Names.class)) {
            names.when(() -> Names.of(ANN)).thenReturn("stubbed");
            assertThat(name()).isEqualTo("stubbed");
        }
    }

    @OnDatabases(Db.H2)
    void aStaticMockThatBeginsAfterTheQuery() {
        Person person = people.one();

        try (MockedStatic<LateNames> names = mockStatic(LateNames.class)) {
            names.when(() -> LateNames.of(ANN)).thenReturn("stubbed");
            assertThat(LateNames.of(person)).isEqualTo("stubbed");
        }
    }

    @OnDatabases(Db.H2)
    void aStaticMethodOfTheCallingClass() {
        try (MockedStatic<Service> service = mockStatic(Service.class)) {
            service.when(() -> Service.run(people)).thenCallRealMethod();
            service.when(() -> Service.show(ANN)).thenReturn("stubbed");
            assertThat(Service.run(people)).isEqualTo("stubbed");
        }
    }

    private String badgeName() {
        return new Badge(people.one()).name;
    }

    private String city() {
        return people.town().city();
    }

    @OnDatabases(Db.H2)
    void theConstructorOfAHelperOrOfTheRow() {
        List<Object> given = new ArrayList<>();
        try (MockedConstruction<Badge> badges =
                        mockConstruction(Badge.class, (badge, call) -> given.addAll(call.arguments()));
                MockedConstruction<Town> towns =
                        mockConstruction(Town.class, (town, call) -> given.addAll(call.arguments()))) {
            assertThat(badgeName()).isNull();
            assertThat(city()).isNull();
            assertThat(badges.constructed()).hasSameSizeAs(towns.constructed());
        }

        assertThat(given).containsExactly(ANN, 1L, "Rome");
    }

    @OnDatabases(Db.H2)
    void theHelperOfAStepThatHasAlreadyRun() {
        List<String> out = new ArrayList<>();
        people.report(out);

        try (MockedStatic<StepHelper> helper = mockStatic(StepHelper.class)) {
            helper.when(() -> StepHelper.show(ANN)).thenReturn("stubbed");
            people.report(out);
        }

        assertThat(out).containsExactly("Ann", "stubbed");
    }
}
