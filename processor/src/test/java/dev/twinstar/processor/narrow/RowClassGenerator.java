package dev.twinstar.processor.narrow;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Composes a row class for {@link ConstructorLawTest}, whose setters, constructor, factory or builder may have effects. */
final class RowClassGenerator {
    private static final Map<String, String> TYPES =
            new TreeMap<>(Map.of("a", "String", "b", "String", "n", "Long", "code", "Code", "pets", "List<Pet>"));

    private static final List<String> NAMES = List.copyOf(TYPES.keySet());

    /** Ways to take the property X, where Y is any other. The first few only store or check it. */
    private static final List<String> TAKINGS = """
            this.X = X;
            this.X = Objects.requireNonNull(X, "missing");
            if (X == null) throw new Missing(); this.X = X;
            this.X = com.google.common.base.Preconditions.checkNotNull(X);
            this.X = checked(X);
            this.X = X; extra = X;
            this.X = see(X);
            this.X = X; count++;
            this.X = X; see("called");
            this.X = X; extra = "constant";
            this.X = X; extra = this.Y;
            this.X = X; see(this.Y);
            this.X = X; this.Y = null;
            this.X = X; Objects.requireNonNull(this.Y);
            this.X = X; leaked = this;
            this.X = X; { Supplier<Object> later = () -> this.Y; extra = new Object() { public String toString() { return "" + later.get(); } }; }
            this.X = X; remember(X);
            this.X = X; remember(this.Y);
            if (X != null) this.X = X;
            if (this.Y == null) this.X = X;
            if (count++ == 0) this.X = X;
            if (X == null) { see(this.Y); throw new Missing(); } this.X = X;
            try { this.X = checked(X); } catch (Missing e) { see("caught"); }
            for (int i = 0; i < 2; i++) { see(extra); this.X = X; extra = X; }
            extra = X;
            """.lines().toList();

    private static final int HARMLESS = 6;

    private static final List<String> READS = List.of(
            "see(row.id);",
            "see(row.X);",
            "see(row.X);",
            "see(row.extra);",
            "see(row.count);",
            "row.X = null; see(row.X);",
            "row.remember(row.X); see(row.extra);",
            "see(leaked);");

    private final int number;
    private final Random random;

    RowClassGenerator(int number, Random random) {
        this.number = number;
        this.random = random;
    }

    /** The class {@code R<number>}, and the method {@code call<number>} that reads some of it. */
    String source() {
        String parameters = each(name -> ", " + TYPES.get(name) + " " + name);
        String arguments = each(name -> ", " + name);
        String making = switch (random.nextInt(5)) {
            case 0, 1 -> "void setId(int id) { this.id = id; }\n" + each(name -> method("void set", name, ""));
            case 2 -> "R#(int id" + parameters + ") { this.id = id;\n" + each(this::taking) + "}";
            case 3 ->
                "@RowConstructor static R# of(int id" + parameters + ") { R# made = new R#(); made.take(id"
                        + arguments + "); return made; }\n"
                        + "private void take(int id" + parameters + ") { this.id = id;\n" + each(this::taking) + "}";
            default ->
                "private R#(int id" + parameters + ") { this.id = id;\n" + each(this::taking) + "}\n"
                        + "static Builder builder() { return new Builder(); }\n"
                        + "static class Builder { " + members("")
                        + "Builder id(int id) { this.id = id; return this; }\n"
                        + each(name -> method("Builder ", name, "return this;"))
                        + "R# build() { return new R#(id" + arguments + "); } }";
        };
        return """
                static class R# { %s
                %s
                }
                static void call#(Rows rows, int id) { leaked = null; R# row = rows.r#(id); %s %s }
                """.formatted(
                        members("@Id "), making, filled(pick(READS), pick(NAMES)), filled(pick(READS), pick(NAMES)))
                .replace("#", String.valueOf(number));
    }

    private String members(String id) {
        return id + "private int id; "
                + each(name -> (name.equals("pets") && !id.isEmpty() ? "@From(\"p\") " : "") + "private "
                        + TYPES.get(name) + " " + name
                        + (name.length() == 1 && !name.equals("n") && random.nextBoolean() ? " = \"first\"; " : "; "))
                + "transient Object extra; transient int count; void remember(Object value) { extra = value; }\n"
                + "public String toString() { return \"\" + id" + each(name -> " + " + name) + "; }\n";
    }

    private String method(String start, String name, String end) {
        String suffix =
                start.endsWith("set") ? name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) : name;
        return start + suffix + "(" + TYPES.get(name) + " " + name + ") { " + taking(name) + end + " }\n";
    }

    private String taking(String name) {
        return filled(pick(random.nextInt(4) == 0 ? TAKINGS : TAKINGS.subList(0, HARMLESS)), name) + "\n";
    }

    private String filled(String template, String name) {
        return template.replaceAll("\\bX\\b", name).replaceAll("\\bY\\b", pick(NAMES));
    }

    private static String each(UnaryOperator<String> text) {
        return NAMES.stream().map(text).collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
