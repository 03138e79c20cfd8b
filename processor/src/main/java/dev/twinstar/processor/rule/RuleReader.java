package dev.twinstar.processor.rule;

import dev.twinstar.Rule;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.graph.MethodIndex;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.row.RecordAnalyzer;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.rule.check.RuleWarnings;
import dev.twinstar.processor.rule.check.TypeChecks;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Mistakes;
import dev.twinstar.processor.rule.parse.Parsed;
import dev.twinstar.processor.rule.parse.RuleParser;
import dev.twinstar.processor.rule.parse.Syntax;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.plan.Planner;
import dev.twinstar.processor.rule.resolve.ClassNames;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Datasets;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.Flattener;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.LongSums;
import dev.twinstar.processor.rule.resolve.MethodRuleScope;
import dev.twinstar.processor.rule.resolve.Output;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Slot;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkPlan;
import dev.twinstar.processor.rule.spark.SparkPlanner;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Takes a method marked {@code @Rule} through the stages before writing. A stage runs only on what is free of mistakes. */
public final class RuleReader {
    private final Method method;
    private final Annotated annotation;
    private final String text;
    private final Site site;
    private final Mirrors mirrors;
    private final Nullness nullness;
    private final Report report;
    private final MethodRuleScope scope;
    private final Mistakes mistakes = new Mistakes();

    /** {@code imports} are the classes that the rule may name, by simple name. */
    public RuleReader(
            Method method, Map<String, TypeElement> imports, MethodIndex methods, Mirrors mirrors, Nullness nullness) {
        this.method = method;
        this.annotation = Objects.requireNonNull(Annotated.find(method.element(), Rule.class));
        this.text = annotation.string("value").strip();
        this.site = annotation.site("value");
        this.mirrors = mirrors;
        this.nullness = nullness;
        this.report = mirrors.report();
        this.scope = new MethodRuleScope(method, methods, new ClassNames(method, imports, mirrors), mirrors, site);
    }

    /** Null after reporting what is wrong. The rule need not use the parameters that are {@code spare}. */
    public @Nullable RuleModel read(List<Parameter> spare, ValueResolver values) {
        List<RuleModel> read = new ArrayList<>();
        mistakes.attempt(
                new Span(0, 0), () -> Optional.ofNullable(stages(values)).ifPresent(read::add));
        mistakes.all().forEach(this::report);
        if (mistakes.any()) {
            return null;
        }
        checkCalls(read.get(0).planned(), spare);
        RuleWarnings.of(read.get(0).planned(), scope).forEach(this::report);
        return read.get(0);
    }

    private void report(Mistake mistake) {
        Span span = Objects.requireNonNull(mistake.span);
        if (mistake.message != null && span.end() == 0) {
            report.add(method.element(), mistake.message, mistake.details.toArray());
        } else if (mistake.message != null) {
            report.addUnderlined(site, text, span, mistake.message, mistake.details.toArray());
        }
    }

    private @Nullable RuleModel stages(ValueResolver values) {
        List<Parsed> predicates = RuleParser.parse(text, mistakes);
        if (mistakes.any()) {
            return null;
        }
        Names words = new Names(javaWords(predicates));
        List<Clause> written = Flattener.flatten(predicates, scope, words, mistakes);
        if (mistakes.any()) {
            return null;
        }
        Output output = Output.read(method, written, scope, mirrors, nullness);
        FlatRule asWritten = new FlatRule(written, output.variables());
        asWritten.check(mistakes);
        if (mistakes.any()) {
            return null;
        }
        Typing declared = new Typing(asWritten, output, new JavaTypes(mirrors));
        List<Clause> clauses = new ArrayList<>();
        written.forEach(clause ->
                mistakes.attempt(clause.origin().span(), () -> clauses.add(LongSums.widened(clause, declared))));
        FlatRule flat = new FlatRule(clauses, output.variables());
        Typing typing = new Typing(flat, output, new JavaTypes(mirrors));
        TypeChecks checks = new TypeChecks(flat, typing, scope);
        for (Clause clause : mistakes.any() ? List.<Clause>of() : clauses) {
            mistakes.attempt(clause.origin().span(), () -> checks.check(clause));
            clause.slots().stream().map(Slot::type).filter(Objects::nonNull).forEach(scope::mentioned);
        }
        if (mistakes.any()) {
            return null;
        }
        for (Output.Field field : output.fields()) {
            mistakes.attempt(new Span(0, 0), () -> checks.check(field));
            scope.mentioned(field.component().type());
        }
        List<Operation> plan = Planner.plan(flat, new Facts(typing, scope, annotation.flag("crossJoin")));
        plan.forEach(checks::check);
        PlannedRule rule = new PlannedRule(method, flat, typing, output, plan, scope.sources, scope.binder.inputs());
        SparkPlan spark = Datasets.isDataset(method.type().getReturnType())
                ? SparkPlanner.plan(rule, scope, values, new RecordAnalyzer(mirrors, nullness, values), site)
                : null;
        return new RuleModel(rule, rule.sharing(site, scope.mentioned), words, spark);
    }

    private record Facts(Typing typing, RuleScope scope, boolean crossJoin) implements Planner.Facts {
        @Override
        public boolean isStream(Clause.Generator generator) {
            return generator.source() == null || scope.isStream(generator.source());
        }

        @Override
        public boolean isTyped(Variable variable) {
            return typing.of(variable) != null;
        }

        @Override
        public boolean isDecimal(Variable variable) {
            TypeMirror type = typing.of(variable);
            return type != null && typing.java.family(type) == JavaTypes.Family.DECIMAL;
        }
    }

    private List<String> javaWords(List<Parsed> predicates) {
        return Stream.concat(
                        method.parameters().stream().map(Parameter::javaName),
                        predicates.stream()
                                .map(Parsed::java)
                                .flatMap(List::stream)
                                .flatMap(Syntax::bareWords))
                .toList();
    }

    private void checkCalls(PlannedRule rule, List<Parameter> spare) {
        for (Invocation call : rule.inputs().values()) {
            Method input = call.method();
            mirrors.undeclared(input.type(), method.type())
                    .forEach(thrown ->
                            report.add(site, Message.UNDECLARED_EXCEPTION, input.name(), thrown, method.name()));
            if (rule.timesPassed(input.name()) > 0
                    && mirrors.isReadOnce(input.type().getReturnType())) {
                report.add(
                        site,
                        Message.READ_ONCE_INPUT,
                        input.name(),
                        input.type().getReturnType());
            } else if (!input.type().getTypeVariables().isEmpty()) {
                report.add(site, Message.GENERIC_INPUT, input.name());
            }
        }
        for (Parameter parameter : method.parameters()) {
            long readers = rule.timesPassed(parameter.name())
                    + (rule.sources().containsKey(parameter.name()) ? 1 : 0)
                    + (scope.mentioned.contains(parameter) ? 1 : 0);
            if (readers > 1 && mirrors.isReadOnce(parameter.type())) {
                report.add(parameter.element(), Message.READ_ONCE_PARAMETER, parameter.name());
            } else if (readers == 0 && !spare.contains(parameter)) {
                report.add(parameter.element(), Message.UNUSED_RULE_PARAMETER, parameter.name());
            }
        }
    }
}
