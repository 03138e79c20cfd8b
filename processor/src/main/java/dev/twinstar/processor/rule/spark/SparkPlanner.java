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
import dev.twinstar.processor.rule.resolve.SortKey;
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
import org.jspecify.annotations.Nullable;

/** Lays a rule's operations out as Spark's. It throws a {@link Mistake} for a value that needs a column and can have none. */
public final class SparkPlanner {
    private final PlannedRule rule;
    private final RuleScope scope;
    private final SparkColumns types;

    /** The variables that are bound on the driver, before the first scan. */
    private final Set<Variable> onDriver = new HashSet<>();

    private SparkPlanner(PlannedRule rule, RuleScope scope, SparkColumns types) {
        this.scope = scope;
        this.rule = rule;
        this.types = types;
    }

    public static SparkPlan plan(
            PlannedRule rule, RuleScope scope, ValueResolver values, RecordAnalyzer records, Site site) {
        if (rule.typing().java.mirrors().elements().getTypeElement(SparkColumns.RUN.canonicalName()) == null) {
            throw new Mistake(Message.SPARK_SUPPORT_MISSING);
        } else if (rule.sources().isEmpty()) {
            throw new Mistake(Message.NO_DATASET);
        }
        return new SparkPlanner(rule, scope, new SparkColumns(rule.flat(), rule.typing(), values, records, site))
                .plan();
    }

    private SparkPlan plan() {
        List<Operation> plan = rule.plan();
        Operation.Arrange arrange = plan.get(plan.size() - 1) instanceof Operation.Arrange last ? last : null;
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
        if (arrange != null) {
            plan = plan.subList(0, plan.size() - 1);
            arrange.clauses().forEach(clause -> addKeys(clause, result));
        }
        int grouped = Operation.indexOfGroup(plan);
        SparkFlow flow;
        if (grouped < 0) {
            flow = drive(plan, result, Map.of());
        } else {
            SparkGroupPlanner groups = new SparkGroupPlanner((Operation.Group) plan.get(grouped), rule, types);
            flow = drive(plan.subList(0, grouped), groups.variables, groups.operands);
            groups.addTo(flow);
            run(flow, plan.subList(grouped + 1, plan.size()), result.keySet(), null);
            flow.give(result, Map.of());
        }
        return new SparkPlan(
                arrange == null ? flow.rows : new SparkPlan.Arranged(flow.rows, arrange, result),
                rule.output().fields().stream()
                        .map(field -> new SparkPlan.Selected(
                                Objects.requireNonNull(result.get(field.variable())), List.of(label(field))))
                        .toList());
    }

    /** Adds the columns that a top or an order compares. */
    private void addKeys(Clause.Arranging clause, Map<Variable, Column> columns) {
        for (Variable key : clause instanceof Clause.Top top ? top.per() : List.<Variable>of()) {
            SparkColumns.requireComparable(columns.computeIfAbsent(key, types::of), key, clause.origin());
        }
        for (SortKey key : clause.keys()) {
            types.requireOrdered(columns.computeIfAbsent(key.variable(), types::of), key.variable(), clause.origin());
        }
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
        Set<Variable> read = new HashSet<>();
        operands.keySet().forEach(aggregate -> read.addAll(Liveness.of(aggregate)));
        EarlyMaps early = new EarlyMaps(operations.subList(scan, operations.size()), wanted, read, rule.flat(), types);
        Map<Variable, Column> given = new LinkedHashMap<>(wanted);
        given.putAll(early.failures);
        SparkFlow flow = new SparkFlow();
        before.forEach(operation -> onDriver.addAll(operation.computes()));
        run(flow, early.remaining, union(given.keySet(), read), early);
        onDriver.clear();
        flow.give(given, operands);
        early.failures.values().forEach(failure -> flow.rows = new SparkPlan.Raise(flow.rows, failure));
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
    private void run(SparkFlow flow, List<Operation> operations, Set<Variable> after, @Nullable EarlyMaps early) {
        for (int i = 0; i < operations.size(); i++) {
            Operation operation = operations.get(i);
            if (operation instanceof Operation.Scan scan) {
                scan(flow, scan.generator());
            } else if (operation instanceof Operation.Join join) {
                join(flow, join, union(Liveness.of(operations.subList(i, operations.size())), after), early);
            } else if (operation instanceof Operation.Test test) {
                test(flow, test.filter());
            } else {
                flow.add(operation);
            }
        }
    }

    private PlainComparisons comparisons(SparkFlow flow) {
        return new PlainComparisons(rule.typing(), scope, onDriver, flow.settled());
    }

    private void test(SparkFlow flow, Clause.Filter filter) {
        PlainComparisons.Divided divided = comparisons(flow).divide(filter.expression());
        flow.where(divided.conditions());
        divided.rest()
                .ifPresent(
                        rest -> flow.add(new Operation.Test(new Clause.Filter(filter.origin(), rest, filter.owner()))));
    }

    /** Where each position is a new variable or a plain constant, Spark does it all. Otherwise Java binds the positions. */
    private void scan(SparkFlow flow, Clause.Generator generator) {
        String source = generator.source();
        if (source == null) {
            flow.add(new SparkPlan.Run(new Operation.Scan(generator)), generator.binds());
            return;
        }
        Map<Slot, SparkPlan.Compared> constants = new LinkedHashMap<>();
        for (Slot slot : generator.slots()) {
            Optional.ofNullable(slot.constant())
                    .flatMap(constant -> comparisons(flow).constant(position(generator, slot), constant))
                    .ifPresent(compared -> constants.put(slot, compared));
        }
        boolean plain =
                generator.binds().size() + constants.size() == generator.slots().size()
                        && Collections.disjoint(generator.binds(), onDriver);
        List<SparkPlan.Selected> selected = new ArrayList<>();
        for (Slot slot : generator.slots()) {
            SparkPlan.Compared constant = constants.get(slot);
            Column column =
                    constant != null ? constant.column() : plain ? boundBy(generator, slot) : position(generator, slot);
            RuleScope.Component component = slot.component();
            List<String> labels = component == null
                    ? List.of()
                    : Stream.of(
                                    types.label(Objects.requireNonNull(generator.row()), component, generator.origin()),
                                    component.name())
                            .distinct()
                            .toList();
            selected.add(new SparkPlan.Selected(column, labels));
            if (plain && constant == null) {
                flow.columns.put(Objects.requireNonNull(slot.variable()), column);
            }
        }
        flow.rows = new SparkPlan.Scan(source, selected);
        flow.where(List.copyOf(constants.values()));
        if (!plain) {
            List<Column> positions =
                    selected.stream().map(SparkPlan.Selected::column).toList();
            flow.add(new SparkPlan.Bind(generator, positions), generator.binds());
        }
    }

    private Column position(Clause.Generator generator, Slot slot) {
        return types.of(types.unique("position"), Objects.requireNonNull(slot.type()), false, slot, generator.origin());
    }

    private Column boundBy(Clause.Generator generator, Slot slot) {
        Variable variable = Objects.requireNonNull(slot.variable());
        TypeMirror type = Objects.requireNonNull(rule.typing().at(generator, slot));
        return types.of(types.name(variable), type, variable.isRequired(), variable, generator.origin());
    }

    private void join(SparkFlow left, Operation.Join join, Set<Variable> live, @Nullable EarlyMaps early) {
        Map<Variable, Column> own = new LinkedHashMap<>();
        for (Variable variable : union(left.columns.keySet(), left.computed)) {
            if (live.contains(variable)) {
                own.put(variable, Objects.requireNonNullElseGet(left.columns.get(variable), () -> types.of(variable)));
            }
        }
        join.keys().forEach(key -> own.computeIfAbsent(key, types::of));
        left.give(own, Map.of());
        SparkFlow right = otherSide(join);
        if (early != null) {
            left.columns.putAll(early.addTo(right, join));
        }
        List<Column> keys = new ArrayList<>();
        for (Variable key : join.keys()) {
            keys.add(SparkColumns.requireComparable(
                    Objects.requireNonNull(own.get(key)), key, join.generator().origin()));
        }
        SparkFlow both = new SparkFlow();
        both.columns.putAll(right.columns);
        both.columns.putAll(left.columns);
        join.conditions().forEach(both::add);
        SparkPlan.RowFunction condition = join.conditions().isEmpty() ? null : both.takeWaiting(Map.of(), Map.of());
        left.rows = new SparkPlan.Join(join.kind(), left.rows, right.rows, keys, condition);
        if (join.kind().isTest()) {
            return;
        }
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
        run(flow, join.right(), wanted.keySet(), null);
        flow.give(wanted, Map.of());
        return flow;
    }
}
