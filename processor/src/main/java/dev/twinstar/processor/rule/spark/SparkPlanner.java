package dev.twinstar.processor.rule.spark;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.row.RecordAnalyzer;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.plan.Liveness;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Output;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Slot;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;

/** Lays a rule's operations out as Spark's. It throws a {@link Mistake} for a value that needs a column and can have none. */
public final class SparkPlanner {
    private final PlannedRule rule;
    private final SparkColumns types;

    /** The variables that are bound on the driver, before the first scan. */
    private final Set<Variable> onDriver = new HashSet<>();

    private SparkPlanner(PlannedRule rule, SparkColumns types) {
        this.rule = rule;
        this.types = types;
    }

    public static SparkPlan plan(PlannedRule rule, ValueResolver values, RecordAnalyzer records, Site site) {
        if (rule.typing().java.mirrors().elements().getTypeElement(SparkColumns.RUN.canonicalName()) == null) {
            throw new Mistake(Message.SPARK_SUPPORT_MISSING);
        } else if (rule.sources().isEmpty()) {
            throw new Mistake(Message.NO_DATASET);
        }
        rule.plan().forEach(SparkPlanner::refuseUnsupported);
        return new SparkPlanner(rule, new SparkColumns(rule.flat(), rule.typing(), values, records, site)).plan();
    }

    private static void refuseUnsupported(Operation operation) {
        if (operation instanceof Operation.Join join
                && !join.conditions().isEmpty()
                && join.kind() != Operation.Kind.ANTI) {
            throw new Mistake(join.generator().origin().span(), Message.FORM_NOT_ON_SPARK, "This join's condition");
        } else if (operation instanceof Operation.Group group
                && group.aggregates().stream().anyMatch(Clause.Aggregate::distinct)) {
            throw new Mistake(Message.FORM_NOT_ON_SPARK, "An aggregate of distinct values");
        }
    }

    private SparkPlan plan() {
        List<Operation> plan = rule.plan();
        Map<Variable, Column> result = new LinkedHashMap<>();
        for (Output.Field field : rule.output().fields()) {
            Variable variable = field.variable();
            result.put(
                    variable,
                    types.of(
                            types.name(variable),
                            field.component().type(),
                            variable.isRequired(),
                            variable,
                            rule.flat().origin(variable)));
        }
        int grouped = Operation.indexOfGroup(plan);
        SparkFlow flow;
        if (grouped < 0) {
            flow = drive(plan, result, Map.of());
        } else {
            SparkGroupPlanner groups = new SparkGroupPlanner((Operation.Group) plan.get(grouped), rule, types);
            flow = drive(plan.subList(0, grouped), groups.variables, groups.operands);
            groups.addTo(flow);
            run(flow, plan.subList(grouped + 1, plan.size()), result.keySet());
            flow.give(result, Map.of());
        }
        return new SparkPlan(
                flow.rows,
                rule.output().fields().stream()
                        .map(field -> new SparkPlan.Selected(
                                Objects.requireNonNull(result.get(field.variable())), List.of(label(field))))
                        .toList());
    }

    private String label(Output.Field field) {
        return rule.output().record()
                ? types.label(
                        rule.output().row(), field.component(), rule.flat().origin(field.variable()))
                : field.component().name();
    }

    /** Plans the operations up to the grouping, or all of them if there is none. */
    private SparkFlow drive(
            List<Operation> operations, Map<Variable, Column> wanted, Map<Clause.Aggregate, Column> operands) {
        int scan = IntStream.range(0, operations.size())
                .filter(i -> operations.get(i) instanceof Operation.Scan)
                .findFirst()
                .orElse(0);
        List<Operation> before = operations.subList(0, scan);
        Set<Variable> needed = new HashSet<>(wanted.keySet());
        operands.keySet().forEach(aggregate -> needed.addAll(Liveness.of(aggregate)));
        SparkFlow flow = new SparkFlow();
        before.forEach(operation -> onDriver.addAll(operation.computes()));
        run(flow, operations.subList(scan, operations.size()), needed);
        onDriver.clear();
        flow.give(wanted, operands);
        if (scan > 0) {
            flow.rows = new SparkPlan.Guarded(
                    before,
                    flow.rows,
                    Stream.concat(wanted.values().stream(), operands.values().stream())
                            .toList());
        }
        return flow;
    }

    private static Set<Variable> union(Collection<Variable> some, Collection<Variable> others) {
        Set<Variable> all = new LinkedHashSet<>(some);
        all.addAll(others);
        return all;
    }

    /** {@code after} are the variables that are needed when these operations are done. */
    private void run(SparkFlow flow, List<Operation> operations, Set<Variable> after) {
        for (int i = 0; i < operations.size(); i++) {
            Operation operation = operations.get(i);
            if (operation instanceof Operation.Scan scan) {
                scan(flow, scan.generator());
            } else if (operation instanceof Operation.Join join) {
                join(flow, join, union(Liveness.of(operations.subList(i, operations.size())), after));
            } else {
                flow.add(operation);
            }
        }
    }

    /** Where each position is a new variable, Spark does it all. A constant or a repeated variable is tested in Java. */
    private void scan(SparkFlow flow, Clause.Generator generator) {
        String source = generator.source();
        if (source == null) {
            flow.add(new SparkPlan.Run(new Operation.Scan(generator)), generator.binds());
            return;
        }
        boolean plain = generator.binds().size() == generator.slots().size()
                && Collections.disjoint(generator.binds(), onDriver);
        List<SparkPlan.Selected> selected = new ArrayList<>();
        for (Slot slot : generator.slots()) {
            Column column = plain
                    ? boundBy(generator, slot)
                    : types.of(
                            types.unique("position"),
                            Objects.requireNonNull(slot.type()),
                            false,
                            slot,
                            generator.origin());
            RuleScope.Component component = slot.component();
            List<String> labels = component == null
                    ? List.of()
                    : Stream.of(
                                    types.label(Objects.requireNonNull(generator.row()), component, generator.origin()),
                                    component.name())
                            .distinct()
                            .toList();
            selected.add(new SparkPlan.Selected(column, labels));
            if (plain) {
                flow.columns.put(Objects.requireNonNull(slot.variable()), column);
            }
        }
        flow.rows = new SparkPlan.Scan(source, selected);
        if (!plain) {
            List<Column> positions =
                    selected.stream().map(SparkPlan.Selected::column).toList();
            flow.add(new SparkPlan.Bind(generator, positions), generator.binds());
        }
    }

    private Column boundBy(Clause.Generator generator, Slot slot) {
        Variable variable = Objects.requireNonNull(slot.variable());
        TypeMirror type = Objects.requireNonNull(rule.typing().at(generator, slot));
        return types.of(types.name(variable), type, variable.isRequired(), variable, generator.origin());
    }

    private void join(SparkFlow left, Operation.Join join, Set<Variable> live) {
        Map<Variable, Column> own = new LinkedHashMap<>();
        for (Variable variable : union(left.columns.keySet(), left.computed)) {
            if (live.contains(variable)) {
                own.put(variable, Objects.requireNonNullElseGet(left.columns.get(variable), () -> types.of(variable)));
            }
        }
        join.keys().forEach(key -> own.computeIfAbsent(key, types::of));
        left.give(own, Map.of());
        SparkFlow right = otherSide(join);
        List<Column> keys = new ArrayList<>();
        for (Variable key : join.keys()) {
            keys.add(SparkColumns.requireComparable(
                    Objects.requireNonNull(own.get(key)), key, join.generator().origin()));
        }
        if (!join.conditions().isEmpty()) {
            SparkFlow both = new SparkFlow();
            both.columns.putAll(right.columns);
            both.columns.putAll(left.columns);
            join.conditions().forEach(both::add);
            left.rows = new SparkPlan.Exclude(left.rows, right.rows, keys, both.takeWaiting(Map.of(), Map.of()));
            return;
        }
        left.rows = new SparkPlan.Join(join.kind(), left.rows, right.rows, keys);
        // After an outer join a column may be null that was not in its own rows.
        join.carried().forEach(variable -> left.columns.putIfAbsent(variable, types.of(variable)));
        if (join.kind() == Operation.Kind.FULL) {
            left.columns.replaceAll((variable, before) -> types.of(variable));
        }
    }

    private SparkFlow otherSide(Operation.Join join) {
        Map<Variable, Column> wanted = new LinkedHashMap<>();
        for (Variable variable : union(join.keys(), join.carried())) {
            Optional<Slot> slot = join.generator().slots().stream()
                    .filter(each -> variable.equals(each.variable()) && each.type() != null)
                    .findFirst();
            wanted.put(
                    variable, slot.map(each -> boundBy(join.generator(), each)).orElseGet(() -> types.of(variable)));
        }
        SparkFlow flow = new SparkFlow();
        run(flow, join.right(), wanted.keySet());
        flow.give(wanted, Map.of());
        return flow;
    }
}
