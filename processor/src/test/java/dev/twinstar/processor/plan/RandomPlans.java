package dev.twinstar.processor.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** A random interface of inputs, steps, rules and nested plans, and what the manual says that a call of it does. */
final class RandomPlans {
    private static final List<String> ORDERS = List.of("Parallel", "Ordered", "Sequential");

    private static final String RULE = "Rule";

    /** An input or a step if it has no order. The steps of a rule are its sources. */
    record Node(String name, boolean independent, List<Node> takes, String order, List<Node> steps) {}

    final List<Node> leaves = new ArrayList<>();
    final Node root;
    private final List<Node> plans = new ArrayList<>();
    private final List<Node> rules = new ArrayList<>();
    private final Random random;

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
            List<Node> listed = new ArrayList<>();
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                List<Node> from = plans.isEmpty() || random.nextBoolean() ? steps : plans;
                listed.add(from.get(random.nextInt(from.size())));
            }
            plans.add(new Node("p" + i, false, random.nextInt(3) == 0 ? some(inputs) : List.of(), order(), listed));
        }
        root = new Node(
                "root", false, List.of(), order(), List.of(plans.get(4), steps.get(0), plans.get(3), plans.get(2)));
        plans.add(root);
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
            boolean source = leaf.name().startsWith("f");
            text.append("%s default %s %s(%s) { return %s; }\n"
                    .formatted(
                            leaf.independent() ? "@Independent" : "",
                            source ? "List<String>" : "String",
                            leaf.name(),
                            parameters(leaf),
                            source ? "List.of(" + call + ")" : call));
        }
        for (Node rule : rules) {
            String generators = rule.steps().stream()
                    .map(source -> "[" + source.name() + " :> ?result]")
                    .collect(Collectors.joining("; "));
            text.append("@Rule(\"%s\") List<String> %s(%s);\n".formatted(generators, rule.name(), parameters(rule)));
        }
        for (Node plan : plans) {
            String steps =
                    plan.steps().stream().map(step -> '"' + step.name() + '"').collect(Collectors.joining(", "));
            text.append("@%s({%s}) void %s(%s);\n".formatted(plan.order(), steps, plan.name(), parameters(plan)));
        }
        return text + "}";
    }

    private static String parameters(Node node) {
        return "BiFunction<String, List<String>, String> log"
                + node.takes().stream().map(input -> ", String " + input.name()).collect(Collectors.joining());
    }

    /** Makes the calls of the root on one thread, and runs {@code afterStep} after each of its steps. */
    void model(BiFunction<String, List<String>, String> log, Runnable afterStep) {
        new Model(log).plan(root, Map.of(), new HashMap<>(), afterStep);
    }

    private static final class Model {
        private final BiFunction<String, List<String>, String> log;
        private final Map<String, String> once = new HashMap<>();

        Model(BiFunction<String, List<String>, String> log) {
            this.log = log;
        }

        void plan(Node plan, Map<String, String> parameters, Map<String, String> around, Runnable afterStep) {
            for (Node step : plan.steps()) {
                Map<String, String> shared = plan.order().equals("Sequential") ? new HashMap<>() : around;
                if (step.independent()) {
                    input(step, parameters, shared);
                } else if (step.order() == null) {
                    call(step, arguments(step, parameters, shared));
                } else if (step.order().equals(RULE)) {
                    rule(step, shared);
                } else {
                    Iterator<String> values =
                            arguments(step, parameters, shared).iterator();
                    Map<String, String> passed = new HashMap<>();
                    step.takes().forEach(input -> passed.put(input.name(), values.next()));
                    plan(step, passed, shared, () -> {});
                }
                afterStep.run();
            }
        }

        /** A rule has no parameter of an input's name, so its sources take the inputs themselves. */
        private void rule(Node rule, Map<String, String> shared) {
            for (Node source : rule.steps()) {
                if (source.order() == null) {
                    input(source, Map.of(), shared);
                } else {
                    rule(source, shared);
                }
            }
        }

        private String call(Node node, List<String> arguments) {
            return log.apply(node.name(), arguments);
        }

        private List<String> arguments(Node node, Map<String, String> parameters, Map<String, String> shared) {
            return node.takes().stream()
                    .map(input -> parameters.containsKey(input.name())
                            ? parameters.get(input.name())
                            : input(input, parameters, shared))
                    .toList();
        }

        private String input(Node input, Map<String, String> parameters, Map<String, String> shared) {
            if (once.containsKey(input.name())) {
                return once.get(input.name());
            }
            List<String> arguments = arguments(input, parameters, shared);
            String value = shared.computeIfAbsent(input.name() + arguments, key -> call(input, arguments));
            if (input.independent()) {
                once.put(input.name(), value);
            }
            return value;
        }
    }
}
