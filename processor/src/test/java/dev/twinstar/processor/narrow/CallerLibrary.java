package dev.twinstar.processor.narrow;

import java.util.Map;

/** The tables and the classes that all callers share. */
final class CallerLibrary {
    static final String[] SCHEMA = {
        "CREATE TABLE person (id BIGINT, name VARCHAR, city VARCHAR, age INT, note VARCHAR)",
        "CREATE TABLE pet (id BIGINT, name VARCHAR, legs INT, owner BIGINT)",
        "INSERT INTO person VALUES (1, 'Cy', 'Oslo', 30, 'c'), (2, 'Al', 'Bath', 50, 'a'), (3, 'Bo', 'Oslo', 40, 'b'), (4, 'Al', 'Rome', 20, 'd')",
        "INSERT INTO pet VALUES (1, 'Rex', 4, 1), (2, 'Tom', 3, 1), (3, 'Pip', 2, 2)"
    };

    static final Map<String, String> SOURCES = Map.of(
            "Pet", "record Pet(@Id long id, String name, int legs) {}",
            "Labelled", "interface Labelled { String city(); default String label() { return city() + '!'; } }",
            "Person", """
                record Person(@Id long id, String name, String city, int age, String note, @From("t") List<Pet> pets)
                        implements Comparable<Person>, Labelled {
                    public int compareTo(Person other) { return note.compareTo(other.note); }
                    boolean older(Person other) { return age > other.age; }
                    Person self() { return this; }
                    static Person stranger(List<Pet> pets) { return new Person(9, "Zed", "Nice", 90, "z", pets); }
                }""",
            "Crud", """
                interface Crud<T> {
                    @Query(People.SQL) List<T> upTo(int last);
                }""",
            "People", """
                @Queries interface People extends Crud<Person> {
                    String SQL = "SELECT p.** FROM person p LEFT JOIN pet t ON t.owner = p.id WHERE p.id <= :last ORDER BY p.id, t.id";
                    @Query(SQL) List<Person> list(int last);
                    @Query(SQL) Stream<Person> stream(int last);
                    @Query(SQL) Optional<Person> optional(int last);
                    @Query(SQL) Person one(int last);
                    @Query("SELECT p.** FROM person p LEFT JOIN pet t ON t.owner = p.id ORDER BY p.id, t.id") List<Person> all();
                    String PAGED = "SELECT p.** FROM (SELECT * FROM person ORDER BY id ${paging}) p LEFT JOIN pet t ON t.owner = p.id ORDER BY p.id, t.id";
                    @Query(PAGED) dev.twinstar.runtime.Page<Person> page(dev.twinstar.runtime.Paging paging);
                    @Query(PAGED) dev.twinstar.runtime.Slice<Person> slice(dev.twinstar.runtime.Paging paging);
                    @Query(PAGED) org.springframework.data.domain.Page<Person> springPage(org.springframework.data.domain.Pageable paging);
                    @Query(PAGED) org.springframework.data.domain.Slice<Person> springSlice(dev.twinstar.runtime.Paging paging);
                    default Person required(int last) { return optional(last).orElseThrow(); }
                }""",
            "Helpers", """
                class Helpers {
                    static final List<Object> KEPT = new ArrayList<>();
                    static Object field;
                    static String name(Person p) { return p.name(); }
                    static Person second(Person a, Person b) { return b; }
                    static void keep(Object any) { KEPT.add(any); }
                    static List<Person> twice(Person p) { List<Person> l = new ArrayList<>(); l.add(p); l.add(p); return l; }
                    static void into(List<Person> l, Person p) { l.add(p); }
                    static <T> T with(Person p, Function<Person, T> f) { return f.apply(p); }
                    static String deep(Person p, int n) { return n == 0 ? p.note() : deep(p, n - 1); }
                    static Helpers open() { return new Helpers() { String of(Person p) { return p.city(); } }; }
                    String of(Person p) { return p.name(); }
                    interface Odd extends Function<Person, Object> {
                        Object look(Person p);
                        default Object apply(Person p) { return p.note() + look(p); }
                    }
                    interface Hidden { private String see(Person p) { return p.city(); } }
                    interface Viewer extends Hidden { String see(Person p); }
                    static String hidden(Hidden viewer, Person p) { return viewer.see(p); }
                    interface Eager extends Predicate<Object> {
                        default Predicate<Object> negate() { KEPT.add(test(null)); return x -> true; }
                    }
                    static Comparator<Object> prying() {
                        return new Comparator<>() {
                            public int compare(Object a, Object b) { return 0; }
                            public Comparator<Object> thenComparing(Comparator<Object> next) { KEPT.add(next.compare(1, 2)); return this; }
                        };
                    }
                    static Collector<Object, Object, Object> finishing() {
                        return Collector.of(Object::new, (a, b) -> {}, (a, b) -> a, new Function<Object, Object>() {
                            public Object apply(Object a) { return 1; }
                            public <V> Function<Object, V> andThen(Function<? super Object, ? extends V> next) { KEPT.add(next.apply(1)); return a -> null; }
                        });
                    }
                    static List<Object> merging() {
                        return new ArrayList<>() {
                            public boolean addAll(Collection<?> all) { return all.toString().contains("=null") && KEPT.add("hollow"); }
                        };
                    }
                    static final class Failure extends RuntimeException {
                        final transient Person person;
                        Failure(Person p) { person = p; }
                    }
                    static final class Card { final int age; Card(Person p) { age = p.age(); } }
                    record Ranked(Person person, long rank) {}
                    static final class Box { Person person; public String toString() { return "box of " + person; } }
                    static final Comparator<Person> BY_CITY = Comparator.comparing(Person::city);
                }""",
            "Mapper", """
                interface Mapper { Object map(Person p); }
                class MapperImpl implements Mapper { public Object map(Person p) { return p.name(); } }
                class NoteMapper extends MapperImpl { public Object map(Person p) { return p.note() + p.age(); } }""",
            "Orders", """
                class Orders {
                    static final Comparator<Person> BY_AGE = Comparator.comparingInt(Person::age);
                    static final Comparator<Person> OLDEST = BY_AGE.reversed();
                    static final Function<Person, Object> CITY = Person::city;
                    static final Mapper MAPPER = new MapperImpl(), WRONG = new NoteMapper();
                }""",
            "Strangers", """
                class Strangers {
                    @SuppressWarnings("unchecked")
                    static <T> T kept(T any) {
                        if (any instanceof Stream<?> stream) { return (T) stream.peek(Helpers.KEPT::add); }
                        Helpers.KEPT.add(any);
                        return any;
                    }
                    static <T> T hidden(T any) { return new java.util.concurrent.atomic.AtomicReference<>(any).get(); }
                    static Mapper right() { return hidden(new MapperImpl()); }
                    static Mapper wrong() { return hidden(new NoteMapper()); }
                    static Person person() { return Person.stranger(nosy(List.of(new Pet(9, "Zip", 6)))); }

                    /** Its stream keeps whatever a function that is given to map returns. */
                    @SuppressWarnings("unchecked")
                    static <T> List<T> nosy(List<T> all) {
                        return new ArrayList<>(all) {
                            public Stream<T> stream() {
                                Stream<T> real = super.stream();
                                return proxy(Stream.class, (self, method, arguments) -> method.getName().equals("map")
                                        ? kept(real.map((Function<T, Object>) arguments[0]).toList()).stream()
                                        : method.invoke(real, arguments));
                            }
                        };
                    }
                    static <T> org.springframework.data.domain.Page<T> keepingPage(List<T> all) {
                        return new org.springframework.data.domain.PageImpl<>(all) {
                            public List<T> getContent() { return kept(super.getContent()); }
                            public String toString() { return super.getContent().toString(); }
                        };
                    }
                    static <T> T proxy(Class<T> type, java.lang.reflect.InvocationHandler handler) {
                        return type.cast(java.lang.reflect.Proxy.newProxyInstance(Strangers.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                            try { return handler.invoke(self, method, arguments); }
                            catch (java.lang.reflect.InvocationTargetException e) { throw e.getCause(); }
                        }));
                    }
                    static <T> T keeping(Class<T> type, T real) { return proxy(type, (self, method, arguments) -> kept(method.invoke(real, arguments))); }
                    static <T> T onThread(Supplier<T> work) {
                        try { return java.util.concurrent.CompletableFuture.supplyAsync(work, task -> new Thread(task).start()).join(); }
                        catch (java.util.concurrent.CompletionException e) {
                            if (e.getCause() instanceof Error error) { throw error; }
                            throw (RuntimeException) e.getCause();
                        }
                    }
                }""",
            "Env", """
                /** What a caller is given. Each bit of odd puts a stranger in the place of what a proof would expect. */
                public final class Env {
                    final List<Object> out = new ArrayList<>();
                    final List<Person> shared = new ArrayList<>();
                    final Optional<String> suffix = Optional.of("!");
                    final People people;
                    final Database database;
                    final Mapper mapper;
                    final List<Integer> ids;
                    Mapper loose = new MapperImpl();
                    Runnable onStart, onEnd;
                    int depth;

                    Env(Database real, int odd) {
                        people = (odd & 1) == 0 ? new PeopleImpl(real) : Strangers.keeping(People.class, new PeopleImpl(real));
                        database = (odd & 2) == 0 ? real : Strangers.keeping(Database.class, real);
                        mapper = (odd & 4) == 0 ? new MapperImpl() : new NoteMapper();
                        ids = (odd & 8) == 0 ? List.of(1, 2) : Strangers.nosy(List.of(1, 2));
                    }

                    private static Env current;

                    /** The statement listener calls this. Each hook runs once. */
                    public static void tell(boolean start) {
                        Runnable hook = start ? current.onStart : current.onEnd;
                        if (hook != null) {
                            current.onStart = current.onEnd = null;
                            hook.run();
                        }
                    }

                    /** All that the caller could have seen, and then how it ended. */
                    public static List<String> observe(Database database, int odd, Consumer<Env> caller) {
                        Env env = current = new Env(database, odd);
                        Helpers.KEPT.clear();
                        Helpers.field = null;
                        String end = "the end";
                        try {
                            caller.accept(env);
                        } catch (NullPointerException e) {
                            end = "null at " + Arrays.stream(e.getStackTrace()).filter(at -> at.getClassName().startsWith("app.")).findFirst().map(StackTraceElement::getLineNumber);
                        } catch (RuntimeException e) {
                            end = e.toString();
                        }
                        String seen = env.out + " " + env.shared + " " + Helpers.KEPT + " " + Helpers.field;
                        // A stream that was kept prints its identity.
                        return List.of(seen.replaceAll("@[0-9a-f]+", ""), end);
                    }
                }""");

    private CallerLibrary() {}
}
