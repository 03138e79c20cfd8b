package dev.twinstar.processor.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A random interface of inputs, steps, rules and nested plans, and what the manual says that a call of it does. */
final class RandomPlans {
    private static final List<String> ORDERS = List.of("Parallel", "Ordered", "Sequential");

    private static final String RULE = "Rule";

    /** The input that {@code each} runs over. */
    private static final Node MANY = new Node("many", false, List.of(), null, List.of());

    /**
     * An input or a step if it has no order. The steps of a rule are its sources. A plan without a name is nested in place.
     *
     * @param given the arguments that are written, by the name of their parameter
     */
    record Node(
            String name,
            boolean independent,
            List<Node> takes,
            String order,
            List<Node> steps,
            Map<String, Argument> given) {
        Node(String name, boolean independent, List<Node> takes, String order, List<Node> steps) {
            this(name, independent, takes, order, steps, Map.of());
        }

        Node with(Map<String, Argument> arguments) {
            return new Node(name, independent, takes, order, steps, arguments);
        }

        String text() {
            if (name.isEmpty()) {
                return steps.stream()
                        .map(Node::text)
                        .collect(Collectors.joining(", ", order.toLowerCase(Locale.ROOT) + "(", ")"));
            }
            return given.isEmpty()
                    ? name
                    : given.entrySet().stream()
                            .map(argument -> argument.getKey() + " = "
                                    + argument.getValue().text())
                            .collect(Collectors.joining(", ", name + "(", ")"));
        }
    }

    /** A literal, or else an input, or each element of {@link #MANY}. */
    record Argument(String literal, Node input) {
        boolean isEach() {
            return MANY.equals(input);
        }

        String text() {
            return literal != null ? "'" + literal + "'" : (isEach() ? "each " : "") + input.text();
        }
    }

    final List<Node> leaves = new ArrayList<>();
    final Node root;
    private final List<Node> plans = new ArrayList<>();
    private final List<Node> rules = new ArrayList<>();
    private final Random random;
    private final int elements;

    /** The inputs that may be written as arguments. */
    private final List<Node> passable;

    /** With {@code tame}, independent inputs take only their like, so no count depends on which step comes first. */
    RandomPlans(long seed, boolean tame) {
        random = new Random(seed * 7919);
        List<Node> inputs = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            boolean independent = random.nextInt(4) == 0;
            List<Node> allowed = inputs.stream()
                    .filter(input -> !tame || !independent || input.independent())
                    .toList();
            inputs.add(new Node("i" + i, independent, some(allowed), null, List.of()));
        }
        leaves.addAll(inputs);
        leaves.add(MANY);
        elements = random.nextInt(4);
        passable = inputs.stream().filter(input -> !tame || input.independent()).toList();
        List<Node> steps = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            steps.add(new Node("s" + i, false, some(inputs), null, List.of()));
        }
        leaves.addAll(steps);
        inputs.stream().filter(Node::independent).limit(1).forEach(steps::add);
        List<Node> sources = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Node feed = new Node("f" + i, false, some(inputs), null, List.of());
            List<Node> read = new ArrayList<>(some(sources));
            read.add(feed);
            Node rule = new Node("r" + i, false, List.of(), RULE, read);
            leaves.add(feed);
            rules.add(rule);
            sources.addAll(List.of(feed, rule));
        }
        // Only the last rule is no other's source, and so runs each time that it is listed.
        steps.add(rules.get(2));
        for (int i = 0; i < 5; i++) {
            List<Node> listed = listed(steps, 0);
            plans.add(new Node("p" + i, false, random.nextInt(3) == 0 ? some(inputs) : List.of(), order(), listed));
        }
        root = new Node(
                "root", false, List.of(), order(), List.of(plans.get(4), steps.get(0), plans.get(3), plans.get(2)));
        plans.add(root);
    }

    private List<Node> listed(List<Node> steps, int depth) {
        List<Node> listed = new ArrayList<>();
        for (int count = 1 + random.nextInt(depth == 0 ? 3 : 2); count > 0; count--) {
            List<Node> from = plans.isEmpty() || random.nextBoolean() ? steps : plans;
            listed.add(
                    depth < 2 && random.nextInt(4) == 0
                            ? new Node("", false, List.of(), order(), listed(steps, depth + 1))
                            : withArguments(from.get(random.nextInt(from.size()))));
        }
        return listed;
    }

    private Node withArguments(Node step) {
        Map<String, Argument> given = new TreeMap<>();
        for (Node parameter : step.takes()) {
            int kind = random.nextInt(6);
            if (kind == 0) {
                given.put(parameter.name(), literal());
            } else if (kind == 1 && given.values().stream().noneMatch(Argument::isEach)) {
                given.put(parameter.name(), new Argument(null, MANY));
            } else if (kind == 2 && !passable.isEmpty()) {
                Node input = passable.get(random.nextInt(passable.size()));
                Map<String, Argument> inner = new TreeMap<>();
                some(input.takes()).forEach(taken -> inner.put(taken.name(), literal()));
                given.put(parameter.name(), new Argument(null, input.with(inner)));
            }
        }
        return step.with(given);
    }

    private Argument literal() {
        return new Argument(random.nextBoolean() ? "x" : "i0", null);
    }

    private String order() {
        return ORDERS.get(random.nextInt(ORDERS.size()));
    }

    private List<Node> some(List<Node> nodes) {
        return nodes.stream().filter(node -> random.nextInt(5) < 2).toList();
    }

    /** Each input and step gives its name and arguments to {@code log}, and returns what that does. */
    String source(String name) {
        StringBuilder text = new StringBuilder("@Queries interface " + name + " {\n");
        for (Node leaf : leaves) {
            String arguments = leaf.takes().stream().map(Node::name).collect(Collectors.joining(", "));
            String call = "log.apply(\"%s\", List.of(%s))".formatted(leaf.name(), arguments);
            boolean source = leaf.name().startsWith("f") || leaf.equals(MANY);
            String list = leaf.equals(MANY) ? "Collections.nCopies(" + elements + ", " : "List.of(";
            text.append(isHandled(leaf) ? "@When(failure = \"alert\")" : "");
            text.append("%s default %s %s(%s) { return %s; }\n"
                    .formatted(
                            leaf.independent() ? "@Independent" : "",
                            source ? "List<String>" : "String",
                            leaf.name(),
                            parameters(leaf) + (leaf.equals(MANY) ? ", Stream<String> flow" : ""),
                            source ? list + call + ")" : call));
        }
        text.append("""
                default void alert(BiFunction<String, List<String>, String> log) { log.apply("alert", List.of()); }
                default Stream<String> flow(BiFunction<String, List<String>, String> log) {
                    return Stream.of(log.apply("open", List.of())).onClose(() -> log.apply("close", List.of()));
                }
                """);
        for (Node rule : rules) {
            String generators = rule.steps().stream()
                    .map(source -> "[" + source.name() + " :> ?result]")
                    .collect(Collectors.joining("; "));
            text.append("@Rule(\"%s\") List<String> %s(%s);\n".formatted(generators, rule.name(), parameters(rule)));
        }
        for (Node plan : plans) {
            String steps =
                    plan.steps().stream().map(step -> '"' + step.text() + '"').collect(Collectors.joining(", "));
            text.append("@%s({%s}) void %s(%s);\n".formatted(plan.order(), steps, plan.name(), parameters(plan)));
        }
        return text + "}";
    }

    /** Whether it has a failure handler. */
    private static boolean isHandled(Node node) {
        return node.name().equals("s0") || node.name().equals("s1");
    }

    private static String parameters(Node node) {
        return "BiFunction<String, List<String>, String> log"
                + node.takes().stream().map(input -> ", String " + input.name()).collect(Collectors.joining());
    }

    /** Makes the calls of the root on one thread, and runs {@code afterStep} after each of its steps. {@code told} gets what a step listener would. */
    void model(BiFunction<String, List<String>, String> log, Consumer<String> told, Runnable afterStep) {
        new Model(log, told, elements).plan(root, Map.of(), new HashMap<>(), afterStep);
    }

    /**
     * What a step gets. Values with the same identity are one input. Those with the same shape are written alike, whenever they
     * were evaluated.
     */
    private record Value(String text, String identity, String shape) {}

    private static final class Model {
        private final BiFunction<String, List<String>, String> log;
        private final Consumer<String> told;
        private final int elements;
        private final Map<String, Value> once = new HashMap<>();
        private int elementsSeen;

        Model(BiFunction<String, List<String>, String> log, Consumer<String> told, int elements) {
            this.told = told;
            this.log = log;
            this.elements = elements;
        }

        void plan(Node plan, Map<String, Value> parameters, Map<String, Value> around, Runnable afterStep) {
            Supplier<Map<String, Value>> shared = () -> plan.order().equals("Sequential") ? new HashMap<>() : around;
            for (Node step : plan.steps()) {
                if (step.name().isEmpty()) {
                    plan(step, parameters, shared.get(), () -> {});
                } else if (step.given().values().stream().anyMatch(Argument::isEach)) {
                    String text = handled(
                            step, () -> input(MANY, parameters, shared.get()).text());
                    for (int i = 0; i < elements; i++) {
                        String unique = "element" + elementsSeen++;
                        reported(
                                step,
                                i,
                                elements,
                                () -> step(step, new Value(text, unique, unique), parameters, shared.get()));
                    }
                } else if (step.independent()) {
                    reported(step, -1, 0, () -> input(step, parameters, shared.get()));
                } else {
                    reported(step, -1, 0, () -> step(step, null, parameters, shared.get()));
                }
                afterStep.run();
            }
        }

        private void reported(Node step, int index, int count, Runnable work) {
            told.accept("start " + step.name() + " " + index + "/" + count);
            try {
                work.run();
            } catch (RuntimeException failure) {
                told.accept("failed " + step.name());
                throw failure;
            }
            told.accept("done " + step.name());
        }

        private <T> T handled(Node step, Supplier<T> work) {
            try {
                return work.get();
            } catch (RuntimeException failure) {
                if (isHandled(step)) {
                    note("alert");
                }
                throw failure;
            }
        }

        private void note(String name) {
            call(new Node(name, false, List.of(), null, List.of()), List.of());
        }

        private String readingFlow(Supplier<String> reader) {
            note("open");
            try {
                return reader.get();
            } finally {
                note("close");
            }
        }

        private void step(Node step, Value element, Map<String, Value> parameters, Map<String, Value> shared) {
            List<Value> arguments = handled(step, () -> arguments(step, element, parameters, shared));
            if (step.order() == null) {
                handled(step, () -> call(step, arguments));
            } else if (step.order().equals(RULE)) {
                rule(step, shared);
            } else {
                Iterator<Value> values = arguments.iterator();
                Map<String, Value> passed = new HashMap<>();
                step.takes().forEach(input -> passed.put(input.name(), values.next()));
                plan(step, passed, shared, () -> {});
            }
        }

        /** A rule has no parameter of an input's name, so its sources take the inputs themselves. */
        private void rule(Node rule, Map<String, Value> shared) {
            for (Node source : rule.steps()) {
                if (source.order() == null) {
                    input(source, Map.of(), shared);
                } else {
                    rule(source, shared);
                }
            }
        }

        private String call(Node node, List<Value> arguments) {
            return log.apply(node.name(), arguments.stream().map(Value::text).toList());
        }

        private static Stream<Argument> bindings(Node node) {
            return node.takes().stream()
                    .map(taken -> node.given().getOrDefault(taken.name(), new Argument(null, taken)));
        }

        /** A literal or a parameter; null for an argument that has to be evaluated. */
        private static Value known(Argument argument, Map<String, Value> parameters) {
            if (argument.literal() != null) {
                return new Value(argument.literal(), argument.text(), argument.text());
            }
            return parameters.get(argument.text());
        }

        private List<Value> arguments(
                Node node, Value element, Map<String, Value> parameters, Map<String, Value> shared) {
            return bindings(node)
                    .map(argument -> argument.isEach()
                            ? element
                            : Objects.requireNonNullElseGet(
                                    known(argument, parameters), () -> input(argument.input(), parameters, shared)))
                    .toList();
        }

        private static String shape(Node input, Map<String, Value> parameters) {
            return input.name()
                    + bindings(input)
                            .map(argument -> known(argument, parameters) == null
                                    ? shape(argument.input(), parameters)
                                    : known(argument, parameters).shape())
                            .toList();
        }

        private Value input(Node input, Map<String, Value> parameters, Map<String, Value> shared) {
            String shape = shape(input, parameters);
            if (once.containsKey(shape)) {
                return once.get(shape);
            }
            List<Value> arguments = arguments(input, null, parameters, shared);
            Value value = shared.computeIfAbsent(
                    input.name() + arguments.stream().map(Value::identity).toList(), key -> {
                        String text =
                                input.equals(MANY) ? readingFlow(() -> call(input, arguments)) : call(input, arguments);
                        return new Value(text, text, shape);
                    });
            if (input.independent()) {
                once.put(shape, value);
            }
            return value;
        }
    }
}
