package dev.twinstar.processor.narrow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Composes one method's body: it gets rows, and then makes new variables from old ones, reads them, or lets them go. */
final class BodyGenerator {
    /** The variables that the steps use besides {@code env}. */
    static final String LOCALS =
            "People people = env.people; List<Object> out = env.out; Mapper mapper = env.mapper;\n";

    static final Map<Character, String> TYPES = Map.ofEntries(
            Map.entry('P', "Person"),
            Map.entry('L', "List<Person>"),
            Map.entry('O', "Optional<Person>"),
            Map.entry('M', "Map<Object, Person>"),
            Map.entry('G', "Map<Object, List<Person>>"),
            Map.entry('S', "Stream<Person>"),
            Map.entry('T', "List<Pet>"),
            Map.entry('C', "Comparator<Person>"),
            Map.entry('F', "Function<Person, Object>"),
            Map.entry('A', "dev.twinstar.runtime.Page<Person>"),
            Map.entry('E', "dev.twinstar.runtime.Slice<Person>"),
            Map.entry('W', "dev.twinstar.runtime.Window<Person>"),
            Map.entry('D', "org.springframework.data.domain.Page<Person>"),
            Map.entry('I', "org.springframework.data.domain.Slice<Person>"));

    private static final List<String> KEYS =
            List.of("id()", "name()", "city()", "age()", "note()", "label()", "pets().size()");

    private static final Pattern HOLE = Pattern.compile("<([PLOMGTCFKAEWDI])>");

    /** How a layer makes its result. Most give the rows, and some give a stranger's or keep them too. */
    private static final List<String> RESULTS = """
            P <P>
            P <L>.get(0)
            P <O>.orElseThrow()
            P <O>.orElse(Strangers.person())
            L <L>
            L <L>
            L List.of(<P>)
            L <O>.stream().toList()
            L env.depth > 5 ? Strangers.nosy(List.of(Strangers.person())) : <L>
            O <O>
            O Optional.ofNullable(<P>)
            O <L>.stream().findFirst()
            S <L>.stream()
            S <O>.stream()
            S Stream.of(<P>)
            S <L>.stream().filter(x -> !"".equals(x.<K>))
            A <A>
            A <A>.map(x -> x.self())
            A new dev.twinstar.runtime.Page<>(<L>, 9, 0, 4)
            E <E>
            W <W>
            W new dev.twinstar.runtime.Window<>(<L>, env.suffix)
            D <D>
            D new org.springframework.data.domain.PageImpl<>(<L>)
            I <I>
            I <D>
            """.lines().toList();

    private static final List<String> RARE_RESULTS = """
            P Strangers.kept(<P>)
            P Strangers.person()
            L Strangers.kept(<L>)
            L List.of(<P>, Strangers.person())
            L Strangers.nosy(<L>)
            O Optional.of(Strangers.person())
            S <L>.stream().peek(Helpers::keep)
            A Strangers.kept(<A>)
            A new dev.twinstar.runtime.Page<>(Strangers.kept(<L>), 9, 0, 4)
            A new dev.twinstar.runtime.Page<>(Strangers.nosy(<L>), 9, 0, 4)
            A <A>.map(x -> x.id() > 1 ? x : Strangers.person())
            D Strangers.keepingPage(<L>)
            """.lines().toList();

    private final Random random;
    private final Map<Character, List<String>> variables = new HashMap<>();
    private final StringBuilder code = new StringBuilder();
    private int made;

    /** An expression, and the letter of its type. */
    record Rows(char type, String java) {}

    BodyGenerator(Random random, Rows rows) {
        this.random = random;
        add(rows.type() == 'S' ? "L " + rows.java() + ".toList()" : rows.type() + " " + rows.java());
        // Most steps begin from a list.
        if ("AEWDI".indexOf(rows.type()) >= 0) {
            add("L <" + rows.type() + ">." + ("DI".indexOf(rows.type()) >= 0 ? "getContent()" : "items()"));
        }
    }

    BodyGenerator steps(List<String> templates, int count) {
        for (int i = 0; i < count; i++) {
            add(possible(templates));
        }
        return this;
    }

    /** A last read shows up a value that went hollow without being looked at. */
    String reading() {
        List.of("- out.add(<P>.<K>);", "- <L>.forEach(x -> out.add(x.<K>));", "- <O>.ifPresent(x -> out.add(x.<K>));")
                .stream()
                .filter(this::isPossible)
                .forEach(this::add);
        return code.toString();
    }

    /** The statements, which end with a {@code return}, and the type that they return. */
    Rows returning() {
        String result = possible(random.nextInt(8) == 0 ? RARE_RESULTS : RESULTS);
        return new Rows(result.charAt(0), code + "return " + filled(result) + ";\n");
    }

    private String possible(List<String> templates) {
        String template = pick(templates);
        return isPossible(template) ? template : possible(templates);
    }

    private boolean isPossible(String template) {
        return HOLE.matcher(template)
                .results()
                .map(hole -> hole.group(1).charAt(0))
                .allMatch(type -> type == 'K' || variables.containsKey(type));
    }

    private String filled(String template) {
        return HOLE.matcher(template.substring(2).replace("<P>.<K>.equals", "((Object) <P>.<K>).equals"))
                .replaceAll(hole -> pick(
                        hole.group(1).equals("K")
                                ? KEYS
                                : variables.get(hole.group(1).charAt(0))));
    }

    private void add(String template) {
        String java = filled(template);
        if (template.startsWith("-")) {
            code.append(java).append('\n');
            return;
        }
        String name = "v" + made++;
        variables.computeIfAbsent(template.charAt(0), type -> new ArrayList<>()).add(name);
        code.append(TYPES.get(template.charAt(0)) + " " + name + " = " + java + ";\n");
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
