package dev.twinstar.processor.narrow;

import dev.twinstar.processor.narrow.BodyGenerator.Rows;
import java.util.List;
import java.util.Random;

/** Composes a caller at random, with up to three layers between it and its query. */
final class CallerGenerator {
    private static final List<String> QUERIES = """
            L people.list(4)
            L people.list(4)
            L people.upTo(4)
            S people.stream(4)
            O people.optional(1)
            P people.one(1)
            P people.required(1)
            A people.page(dev.twinstar.runtime.Paging.of(0, 3))
            E people.slice(dev.twinstar.runtime.Paging.of(0, 3))
            D people.springPage(org.springframework.data.domain.PageRequest.of(0, 3))
            I people.springSlice(dev.twinstar.runtime.Paging.of(0, 4))
            L new ArrayList<>(people.list(3))
            L Optional.of(4).map(people::list).orElseThrow()
            L Optional.of(people).map(People::all).orElseThrow()
            O Optional.of(1).flatMap(people::optional)
            L env.ids.stream().map(people::list).toList().get(1)
            L people.list(Strangers.kept(people.list(3)).size())
            L people.list(people.list(3).get(1).age())
            """.lines().toList();

    /** Ways to make the call {@code $E}, whose type is {@code $R}. */
    private static final List<String> CALLS = """
            Optional.of(1L).map(n# -> $E).orElseThrow()
            Optional.<$R>empty().orElseGet(() -> env.suffix.map(n# -> $E).orElseThrow())
            env.ids.stream().map(n# -> $E).toList().get(0)
            env.database.inTransaction(() -> $E)
            ((Supplier<$R>) () -> $E).get()
            Strangers.onThread(() -> $E)
            (env.depth > 5 ? null : $E)
            """.lines().toList();

    /** Code around the body {@code $B}, which gives the rewritten method frames and handlers of every kind. */
    private static final List<String> SURROUNDINGS = """
            try { $B } finally { out.add("left"); }
            try { $B } catch (NoSuchElementException | IndexOutOfBoundsException caught) { out.add("none"); throw caught; }
            synchronized (new Object()) { $B }
            long l# = env.depth; double d# = l# + 0.5; switch ((int) d#) { case 77: throw new IllegalStateException(); case 78: l#++; default: { $B } }
            for (int i# = 0; ; i#++) { long l# = i#; if (l# > 0) { $B } }
            long l# = env.depth; double d# = l#; return Optional.of(1).<$R>map(n# -> { out.add(l# + d#); $B }).orElseThrow();
            """.lines().toList();

    /** What a method does before it gets its rows by {@code $E}. */
    private static final List<String> PRELUDES = """
            env.onStart = () -> Strangers.kept($E);
            env.onEnd = () -> Strangers.kept($E);
            Strangers.kept($E);
            try { ((Object) $E).getClass(); throw new IllegalStateException(); } catch (RuntimeException failed) { out.add("again"); }
            """.lines().toList();

    private final Random random;
    private final String name;
    private final boolean mocks;
    private final List<String> steps;
    private final StringBuilder members = new StringBuilder();
    private int numbered;

    /** With {@code mocks}, some layers and mappers are Mockito's. Those are classes of this caller alone. */
    CallerGenerator(int seed, boolean mocks, RowForm form) {
        this.steps = form.steps();
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.name = (mocks ? "Mocking" : "Caller") + seed;
        this.mocks = mocks;
    }

    Caller caller() {
        String query = pick(QUERIES);
        Rows rows = called(new Rows(query.charAt(0), query.substring(2)));
        int layers = mocks ? 1 + random.nextInt(2) : Math.max(0, random.nextInt(5) - 1);
        for (int i = 0; i < layers; i++) {
            rows = called(layer(rows));
        }
        String body = prelude(rows)
                + new BodyGenerator(random, rows)
                        .steps(steps, layers == 0 ? 3 + random.nextInt(9) : random.nextInt(5))
                        .reading();
        int odd = random.nextInt(3) == 0 ? random.nextInt(8) * 2 + (random.nextInt(6) == 0 ? 1 : 0) : 0;
        return new Caller(name, members.toString(), body, layers == 0 ? "" : rows.java(), odd);
    }

    private Rows called(Rows rows) {
        return random.nextInt(4) > 0 ? rows : new Rows(rows.type(), filled(pick(CALLS), rows));
    }

    private String prelude(Rows rows) {
        return random.nextInt(8) > 0 ? "" : filled(pick(PRELUDES), rows) + "\n";
    }

    private String filled(String template, Rows rows) {
        return template.replace("#", String.valueOf(numbered++))
                .replace("$R", BodyGenerator.TYPES.get(rows.type()))
                .replace("$E", rows.java())
                .replace("$B", rows.java());
    }

    private Rows layer(Rows inner) {
        Rows body = random.nextInt(4) == 0
                ? new Rows(inner.type(), "return " + inner.java() + ";")
                : new BodyGenerator(random, inner)
                        .steps(steps, Math.max(0, random.nextInt(4) - 1))
                        .returning();
        if (random.nextInt(3) == 0) {
            body = new Rows(body.type(), filled(pick(SURROUNDINGS), body));
        }
        Rows whole = new Rows(body.type(), BodyGenerator.LOCALS + prelude(inner) + body.java());
        LayerShapes.Shape shape = pick(mocks && random.nextBoolean() ? LayerShapes.MOCKED : LayerShapes.PLAIN);
        boolean wide = random.nextBoolean();
        String call = pick(shape.calls());
        if (!wide && call.endsWith(".get#($A)") && random.nextInt(3) == 0) {
            call = "Optional.of(env).map(" + call.replace(".get#($A)", "::get#") + ").orElseThrow()";
        }
        String template = (shape.members() + "\n" + call)
                .replace("$P", wide ? "long wide, Env env, double half" : "Env env")
                .replace("$A", wide ? "1L, env, 0.5" : "env")
                .replace(
                        "$W",
                        whole.type() == 'P'
                                ? "T"
                                : BodyGenerator.TYPES.get(whole.type()).replace("Person", "T"))
                .replace("$C", name);
        String java = filled(template, whole);
        int last = java.lastIndexOf('\n') + 1;
        members.append(java, 0, last);
        return new Rows(whole.type(), java.substring(last));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
