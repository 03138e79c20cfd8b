package dev.twinstar.processor.rule;

import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.graph.RuleInputs;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule that has been checked and planned. */
public final class RuleModel {
    final Method method;
    final Site site;
    final FlatRule flat;
    final Typing typing;
    final Output output;
    final List<Operation> plan;

    /** What each generator's name is bound to. */
    final Map<String, Binding> sources;

    /** The methods that it calls for its sources, by name; each comes after those that it takes. */
    final Map<String, Invocation> inputs;

    /** The parameters that its Java names. */
    final Set<Parameter> mentioned;

    /** Null unless it runs on Spark. */
    final @Nullable SparkColumns spark;

    /** Every name that its Java uses or declares. */
    final Names words;

    RuleModel(
            Method method,
            Site site,
            FlatRule flat,
            Typing typing,
            Output output,
            List<Operation> plan,
            MethodRuleScope scope,
            Names words,
            @Nullable SparkColumns spark) {
        this.spark = spark;
        this.method = method;
        this.site = site;
        this.flat = flat;
        this.typing = typing;
        this.output = output;
        this.plan = plan;
        this.sources = scope.sources;
        this.inputs = scope.binder.inputs();
        this.mentioned = scope.mentioned;
        this.words = words;
    }

    public Method method() {
        return method;
    }

    /** Whether its Java is sent to other JVMs. */
    public boolean isRemote() {
        return spark != null;
    }

    /** The words in its Java, which no generated name may hide. */
    public Stream<String> expressionWords() {
        return words.taken().stream();
    }

    /** What plans must know to share its sources. */
    public RuleInputs inputs() {
        Map<String, Optional<List<String>>> read = new LinkedHashMap<>();
        sources.keySet().forEach(source -> read.put(source, accessorsOf(source)));
        method.parameters().stream()
                .filter(mentioned::contains)
                .forEach(parameter -> read.put(parameter.name(), Optional.empty()));
        return new RuleInputs(method, site, inputs, read);
    }

    /** Nothing if a generator binds the row itself. */
    private Optional<List<String>> accessorsOf(String source) {
        List<Slot> slots = generatorsOf(source).stream()
                .flatMap(generator -> generator.slots().stream())
                .toList();
        return slots.stream().anyMatch(slot -> slot.component() == null)
                ? Optional.empty()
                : Optional.of(slots.stream()
                        .map(slot -> Objects.requireNonNull(slot.component()).name())
                        .distinct()
                        .toList());
    }

    /** The methods that it calls for its sources. */
    List<Method> calls() {
        return inputs.values().stream().map(Invocation::method).toList();
    }

    List<Clause.Generator> generatorsOf(String source) {
        return flat.all(Clause.Generator.class)
                .filter(generator -> source.equals(generator.source()))
                .toList();
    }

    /** How many of its calls take a parameter or an input. */
    long timesPassed(String name) {
        return inputs.values().stream()
                .flatMap(call -> call.arguments().stream())
                .filter(argument -> argument.name().equals(name))
                .count();
    }
}
