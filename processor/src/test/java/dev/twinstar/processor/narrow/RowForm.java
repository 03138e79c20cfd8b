package dev.twinstar.processor.narrow;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The forms that the rows of {@link CallerLibrary} take. All have the same accessors, so the same callers use them. */
enum RowForm {
    RECORD(Map.of(), ""),

    /** Mutable and extensible, with a superclass, initial values, and setters that check, count and fill a second field. */
    BEAN(
            Map.of(
                    "Pet", """
                    class Pet {
                        @Id long id; String name = "unnamed"; int legs = -1;
                        Pet() {}
                        Pet(long id, String name, int legs) { this.id = id; this.name = name; this.legs = legs; }
                        long id() { return id; } String name() { return name; } int legs() { return legs; }
                        public String toString() { return id + name + legs; }
                        public boolean equals(Object o) { return o instanceof Pet other && toString().equals(other.toString()); }
                        public int hashCode() { return toString().hashCode(); }
                    }""",
                    "Named", """
                    abstract class Named {
                        @Id private long id;
                        private String name = "nobody";
                        transient String shown;
                        void setId(long id) { this.id = id; }
                        void setName(String name) { this.name = shown = Objects.requireNonNull(name); }
                        long id() { return id; } String name() { return name; }
                    }""",
                    "Person", """
                    class Person extends Named implements Comparable<Person>, Labelled, Cloneable {
                        private String city = "nowhere"; private int age; private String note;
                        @From("t") private List<Pet> pets = new ArrayList<>();
                        transient int changes;
                        transient Object attached;
                        void setCity(String city) { this.city = city; }
                        void setAge(int age) { changes++; this.age = age; }
                        Person setNote(String note) { this.note = note; return this; }
                        void setPets(List<Pet> pets) { this.pets = pets; }
                        Person copy() { try { return (Person) clone(); } catch (CloneNotSupportedException e) { throw new AssertionError(e); } }
                        static Person stranger(List<Pet> pets) {
                            Person stranger = new Person() { boolean older(Person other) { return Strangers.kept(other) == null; } };
                            stranger.setId(9); stranger.setName("Zed"); stranger.setNote("z").setPets(pets);
                            return stranger;
                        }
                    """ + Shared.METHODS + "}"),
            """
            P <P>.copy()
            P <P>.setNote("" + <P>.<K>)
            - out.add(<P>.shown);
            - out.add(<P>.changes);
            - <P>.setCity("" + <P>.<K>);
            - <P>.setAge(1);
            - <P>.attached = <P>;
            - out.add(<P>.attached);
            - <P>.setPets(Strangers.nosy(List.of(new Pet(9, "Zip", 6))));
            - <P>.setPets(<T>);
            - <P>.pets().forEach(x -> x.name = "" + <P>.<K>);
            - for (Pet x : <T>) { out.add(x.name); }
            - out.add(<P>.equals(<P>));
            """),

    /** Immutable. A builder makes a private subclass of the declared one, and a factory makes the nested rows. */
    BUILT(Map.of("Pet", """
                    final class Pet {
                        @Id private final long id; private final String name; private final int legs;
                        Pet(long id, String name, int legs) { this.id = id; this.name = name; this.legs = legs; }
                        @RowConstructor static Pet of(int legs, String name, long id) { return new Pet(id, name, Math.abs(legs)); }
                        long id() { return id; } String name() { return name; } int legs() { return legs; }
                        public String toString() { return id + name + legs; }
                        public boolean equals(Object o) { return o instanceof Pet other && toString().equals(other.toString()); }
                        public int hashCode() { return toString().hashCode(); }
                    }""", "Person", """
                    class Person implements Comparable<Person>, Labelled {
                        @Id private final long id; private final String name; private final String city;
                        private final int age; private final String note; @From("t") private final List<Pet> pets;
                        private Person(Builder b) {
                            id = b.id; name = Objects.requireNonNull(b.name); city = b.city; age = b.age; note = b.note; pets = List.copyOf(b.pets);
                        }
                        long id() { return id; } String name() { return name; }
                        static Builder builder() { return new Builder(); }
                        static class Builder {
                            private long id; private String name, city = "nowhere", note; private int age; private List<Pet> pets;
                            Builder id(long id) { this.id = id; return this; }
                            Builder name(String name) { this.name = name; return this; }
                            Builder city(String city) { this.city = Objects.requireNonNull(city); return this; }
                            Builder age(int age) { this.age = age; return this; }
                            Builder note(String note) { this.note = note; return this; }
                            Builder pets(List<Pet> pets) { this.pets = pets; return this; }
                            Person build() { return new Built(this); }
                        }
                        private static final class Built extends Person {
                            Built(Builder b) { super(b); }
                            public String label() { return note() + '?'; }
                        }
                        static Person stranger(List<Pet> nosy) {
                            return new Person(builder().id(9).name("Zed").note("z").pets(nosy)) {
                                List<Pet> pets() { return nosy; }
                                boolean older(Person other) { return Strangers.kept(other) == null; }
                            };
                        }
                    """ + Shared.METHODS + "}"), "- out.add(<P>.equals(<P>));");

    private static final class Shared {
        static final String METHODS = """
                public String city() { return city; } int age() { return age; } String note() { return note; }
                List<Pet> pets() { return pets; }
                public int compareTo(Person other) { return note.compareTo(other.note); }
                boolean older(Person other) { return age > other.age; }
                Person self() { return this; }
                public String toString() { return id() + name() + city + age + note + pets; }
                public boolean equals(Object o) { return o instanceof Person other && Objects.equals(city, other.city); }
                public int hashCode() { return Objects.hashCode(city); }
                """;
    }

    @SuppressWarnings("ImmutableEnumChecker") // it is made by Map.of
    private final Map<String, String> sources;

    private final String ownSteps;

    RowForm(Map<String, String> sources, String ownSteps) {
        this.sources = sources;
        this.ownSteps = ownSteps;
    }

    /** What takes the place of the library's records. */
    Map<String, String> sources() {
        return sources;
    }

    /** The steps that only this form allows come three times, so that they are not rare among the others. */
    List<String> steps() {
        return Stream.concat(CallerSteps.ALL.stream(), ownSteps.lines().flatMap(step -> Stream.of(step, step, step)))
                .toList();
    }
}
