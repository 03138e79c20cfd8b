package dev.twinstar.processor.narrow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Composes callers of a query at random. Each has variables of a few types, and a series of statements that make new ones
 * from old, read them, or let them go. In a template, {@code <P>} is any variable of that type, and {@code <K>} a read.
 */
final class CallerGenerator {
    static final String[] SCHEMA = {
        "CREATE TABLE person (id BIGINT, name VARCHAR, city VARCHAR, age INT, note VARCHAR)",
        "CREATE TABLE pet (id BIGINT, name VARCHAR, legs INT, owner BIGINT)",
        "INSERT INTO person VALUES (1, 'Cy', 'Oslo', 30, 'c'), (2, 'Al', 'Bath', 50, 'a'), (3, 'Bo', 'Oslo', 40, 'b'), (4, 'Al', 'Rome', 20, 'd')",
        "INSERT INTO pet VALUES (1, 'Rex', 4, 1), (2, 'Tom', 3, 1), (3, 'Pip', 2, 2)"
    };

    static final Map<String, String> LIBRARY = Map.of(
            "Pet", "record Pet(@Id long id, String name, int legs) {}",
            "Labelled", "interface Labelled { String city(); default String label() { return city() + '!'; } }",
            "Person", """
                record Person(@Id long id, String name, String city, int age, String note, @From("t") List<Pet> pets)
                        implements Comparable<Person>, Labelled {
                    public int compareTo(Person other) { return note.compareTo(other.note); }
                    boolean older(Person other) { return age > other.age; }
                    Person self() { return this; }
                }""",
            "People", """
                @Queries interface People {
                    String SQL = "SELECT p.** FROM person p LEFT JOIN pet t ON t.owner = p.id WHERE p.id <= :last ORDER BY p.id, t.id";
                    @Query(SQL) List<Person> list(int last);
                    @Query(SQL) Stream<Person> stream(int last);
                    @Query(SQL) Optional<Person> optional(int last);
                    @Query(SQL) Person one(int last);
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
                }""");

    private static final Map<Character, String> TYPES = Map.of(
            'P',
            "Person",
            'L',
            "List<Person>",
            'O',
            "Optional<Person>",
            'M',
            "Map<Object, Person>",
            'G',
            "Map<Object, List<Person>>",
            'T',
            "List<Pet>",
            'C',
            "Comparator<Person>",
            'F',
            "Function<Person, Object>");

    private static final List<String> SOURCES = List.of(
            "L people.list(4)",
            "L people.stream(4).toList()",
            "O people.optional(1)",
            "P people.one(1)",
            "L new ArrayList<>(people.list(3))");

    private static final List<String> KEYS =
            List.of("id()", "name()", "city()", "age()", "note()", "label()", "pets().size()");

    /** A first letter and a space make a variable; a dash is a statement. */
    private static final List<String> STEPS = """
            P <L>.get(0)
            P <L>.get(<L>.size() - 1)
            P <L>.iterator().next()
            P <O>.orElseThrow()
            P <O>.orElse(<P>)
            P <O>.orElseGet(() -> <P>)
            P <P>.<K>.equals(1) ? <P> : <P>
            P <P>.older(<P>) ? <P> : <P>.self()
            P Helpers.second(<P>, <P>)
            P Objects.requireNonNull(<P>)
            P (Person) (Object) <P>
            P <M>.values().iterator().next()
            P <M>.getOrDefault(2L, <P>)
            P <M>.entrySet().iterator().next().getValue()
            P Collections.max(<L>, <C>)
            P Collections.min(<L>)
            P <L>.stream().reduce(<P>, (a, b) -> a.older(b) ? a : b)
            P Helpers.with(<P>, x -> x)
            P <L>.stream().reduce(<P>, BinaryOperator.maxBy(<C>))
            L <L>.stream().filter(x -> x.age() > 25).toList()
            L <L>.stream().sorted(<C>).collect(Collectors.toList())
            L <L>.stream().sorted().toList()
            L <L>.stream().distinct().toList()
            L <L>.stream().peek(x -> out.add(<F>.apply(x))).limit(3).collect(Collectors.toCollection(LinkedList::new))
            L <L>.stream().flatMap(x -> Stream.of(x)).map(x -> x.self()).toList()
            L <L>.stream().collect(Collectors.collectingAndThen(Collectors.toList(), Collections::unmodifiableList))
            L Stream.concat(<L>.stream(), <O>.stream()).toList()
            L new ArrayList<>()
            L new ArrayList<>(<L>)
            L List.copyOf(<L>).subList(0, 1)
            L List.of(<P>, <P>)
            L Arrays.asList(<P>, <P>)
            L Helpers.twice(<P>)
            L <G>.values().iterator().next()
            L <O>.stream().toList()
            L people.list(2)
            O <L>.stream().findFirst()
            O <L>.stream().max(<C>)
            O <L>.stream().collect(Collectors.minBy(<C>))
            O Optional.of(<P>).filter(x -> !"".equals(x.<K>))
            O <O>.or(() -> Optional.of(<P>)).flatMap(Optional::of)
            O Optional.ofNullable(<M>.get(1L))
            M <L>.stream().collect(Collectors.toMap(<F>, x -> x))
            M <L>.stream().collect(Collectors.toMap(<F>, Function.identity(), (a, b) -> a.older(b) ? a : b, LinkedHashMap::new))
            M new LinkedHashMap<>()
            G <L>.stream().collect(Collectors.groupingBy(<F>))
            G <L>.stream().collect(Collectors.groupingBy(<F>, LinkedHashMap::new, Collectors.filtering(x -> x.id() > 1, Collectors.toList())))
            G <L>.stream().collect(Collectors.groupingBy(<F>, () -> <G>, Collectors.toList()))
            G new HashMap<>()
            T <P>.pets()
            T <L>.stream().flatMap(x -> x.pets().stream()).toList()
            C Comparator.comparing(x -> "" + x.<K>)
            C Comparator.comparingInt(Person::age).thenComparing(Person::name)
            C <C>.reversed()
            C Comparator.nullsFirst(<C>).thenComparing(<C>)
            C Comparator.comparing(x -> x)
            C (a, b) -> a.city().compareTo(b.city())
            C null
            F x -> x.<K>
            F x -> x.<K> + "/" + <P>.<K>
            F Helpers::name
            F (Helpers.Odd) x -> x.<K>
            F <F>.andThen(x -> x + "?")
            - out.add(<P>.<K>);
            - out.add(<P>.<K>);
            - out.add(<F>.apply(<P>));
            - out.add(<L>.size() + " " + <O>.isPresent());
            - for (Person x : <L>) { if (x.age() > 25) { out.add(x.<K>); } }
            - <L>.forEach(x -> out.add(x.<K>));
            - <O>.ifPresent(x -> out.add(x.<K>));
            - <M>.forEach((key, x) -> out.add(key + "=" + x.<K>));
            - <G>.forEach((key, group) -> group.forEach(x -> out.add(x.<K>)));
            - out.add(<L>.stream().map(<F>).toList());
            - out.add(<L>.stream().mapToInt(Person::age).sum());
            - out.add(<L>.stream().collect(Collectors.groupingBy(<F>, Collectors.averagingLong(Person::id))).values().stream().sorted().toList());
            - out.add(<T>.stream().map(Pet::name).toList());
            - for (Pet x : <T>) { out.add(x.legs()); }
            - out.add(<T>);
            - out.add(Helpers.deep(<P>, 2));
            - out.add(Helpers.open().of(<P>));
            - out.add(new Helpers.Card(<P>).age);
            - try { <L>.sort(<C>); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { <L>.removeIf(x -> x.name().equals("Bo")); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { Helpers.into(<L>, <P>); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { <L>.addAll(List.copyOf(<L>)); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { <L>.replaceAll(x -> x.id() > 1 ? x : <P>); Collections.swap(<L>, 0, 0); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - <M>.put(<P>.<K>, <P>);
            - <M>.merge(1L, <P>, (a, b) -> a.older(b) ? a : b);
            - <G>.computeIfAbsent(<P>.<K>, key -> new ArrayList<>()).add(<P>);
            - <G>.put("Oslo", <L>);
            - try { throw new Helpers.Failure(<P>); } catch (Helpers.Failure e) { out.add(e.person.<K>); }
            - { Person x = null; try { x = <P>; out.add(1 / (x.age() - x.age())); } catch (ArithmeticException e) { out.add(x.<K>); } }
            - { Person[] box = {<P>}; out.add(box[0].<K>); }
            - { Supplier<Person> later = () -> <P>; out.add(later.get().<K>); }
            - { Person last = null; for (int i = 1; i < 3; i++) { Person x = people.list(i).get(i - 1); out.add(last == null ? x.<K> : last.<K>); last = x; } }
            - { Supplier<Object> later = () -> <P>.<K>; Helpers.keep(new Object() { public String toString() { return "" + later.get(); } }); }
            - out.add(Helpers.hidden((Helpers.Viewer) x -> x.name(), <P>));
            - Predicate.not((Helpers.Eager) x -> <P>.note() == null);
            - Comparator.nullsFirst(Helpers.prying()).thenComparing((a, b) -> <P>.age());
            - Stream.of(1).collect(Collectors.collectingAndThen(Helpers.finishing(), x -> <P>));
            - { List<Object> a = new ArrayList<>(<L>), b = new ArrayList<>(); var first = new java.util.concurrent.atomic.AtomicBoolean(true); List.of(1, 2).parallelStream().collect(Collectors.toCollection(() -> first.getAndSet(false) ? a : b)); out.add(b.stream().anyMatch(x -> x instanceof Person y && y.note() == null)); }
            - { List<Object> a = new ArrayList<>(<L>), b = Helpers.merging(); var first = new java.util.concurrent.atomic.AtomicBoolean(true); List.of(1, 2).parallelStream().collect(Collectors.toCollection(() -> first.getAndSet(false) ? a : b)); }
            - Helpers.keep(<L>);
            - Helpers.field = <O>;
            - out.add(<L>.indexOf(<P>));
            - out.add("" + <M>);
            """.lines().toList();

    private static final Pattern HOLE = Pattern.compile("<([PLOMGTCFK])>");

    private final Random random;
    private final Map<Character, List<String>> variables = new HashMap<>();
    private int made;

    CallerGenerator(long seed) {
        random = new Random(seed);
    }

    /** The body of a method with the parameters {@code people} and {@code out}. */
    String body() {
        StringBuilder code = new StringBuilder(statement(pick(SOURCES)));
        for (int steps = 3 + random.nextInt(9); steps > 0; ) {
            String template = pick(STEPS);
            if (HOLE.matcher(template)
                    .results()
                    .allMatch(hole -> hole.group(1).equals("K")
                            || variables.containsKey(hole.group(1).charAt(0)))) {
                code.append(statement(template));
                steps--;
            }
        }
        // A last read shows up a value that went hollow without being looked at.
        for (String read : List.of("- out.add(<P>.<K>);", "- <L>.forEach(x -> out.add(x.<K>));")) {
            code.append(variables.containsKey(read.charAt(read.indexOf('<') + 1)) ? statement(read) : "");
        }
        return code.toString();
    }

    private String statement(String template) {
        String java = HOLE.matcher(template.substring(2).replace("<P>.<K>.equals", "((Object) <P>.<K>).equals"))
                .replaceAll(hole -> pick(
                        hole.group(1).equals("K")
                                ? KEYS
                                : variables.get(hole.group(1).charAt(0))));
        if (template.startsWith("-")) {
            return java + "\n";
        }
        String name = "v" + made++;
        variables.computeIfAbsent(template.charAt(0), type -> new ArrayList<>()).add(name);
        return TYPES.get(template.charAt(0)) + " " + name + " = " + java + ";\n";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
