package dev.twinstar.processor.plan;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.spi.Each;
import dev.twinstar.runtime.spi.Input;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Writes the calls inside one plan, rule or {@code @When}, and the inputs that they take. */
final class CallWriter {
    /** The narrowest comes first. */
    private static final List<Class<?>> COLLECTIONS = List.of(
            NavigableSet.class,
            SortedSet.class,
            Set.class,
            List.class,
            Collection.class,
            NavigableMap.class,
            SortedMap.class,
            Map.class);

    private final Plans plans;
    private final Calls calls;
    private final Vocabulary words;
    private final ColumnsWriter columns;
    private final Mirrors mirrors;
    private final Map<String, Invocation> shared;
    private final Map<String, String> variables = new HashMap<>();

    CallWriter(Plans plans, Calls calls, Vocabulary words, ColumnsWriter columns, Mirrors mirrors, Names locals) {
        this.plans = plans;
        this.calls = calls;
        this.words = words;
        this.columns = columns;
        this.mirrors = mirrors;
        shared = new LinkedHashMap<>(calls.inputs());
        calls.listed().filter(this::isInput).forEach(step -> shared.putIfAbsent(step.name(), step));
        shared.forEach((name, input) ->
                variables.put(name, locals.variable(input.method().name())));
    }

    /** An independent handler that takes an outcome has other bindings at each call, and so is never the same input. */
    private boolean isInput(Invocation step) {
        return plans.shares(calls, step) && step.arguments().stream().noneMatch(Binding.FromOutcome.class::isInstance);
    }

    private boolean isNarrowed(Invocation input) {
        return columns.narrows(input.method());
    }

    CodeBlock declareInputs() {
        return declareInputs(List.of());
    }

    /** {@code together} are the names of those that may be sent in one round trip. */
    CodeBlock declareInputs(List<String> together) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (Invocation input : shared.values()) {
            Method method = input.method();
            CodeBlock call = withInputs(
                    input, plan -> isNarrowed(input) ? narrowed(input, projection(method), plan) : call(input, plan));
            List<CodeBlock> arguments = new ArrayList<>(List.of(
                    CodeBlock.of("$S", method.name()),
                    CodeBlock.of(method.isVoid() ? "$N -> { $L; return null; }" : "$N -> $L", words.step, call)));
            input.arguments().forEach(binding -> arguments.add(identity(binding)));
            TypeName result = TypeName.get(method.type().getReturnType()).box();
            boolean prepared = together.contains(input.name());
            code.addStatement(
                    "$T $L =$W$T.$L$L($L)$L",
                    ParameterizedTypeName.get(ClassName.get(Input.class), result),
                    variable(input.name()),
                    Input.class,
                    prepared ? CodeBlock.of("<$T>", result) : "",
                    Plans.isIndependent(method) ? "independent" : "of",
                    CodeBlock.join(arguments, ", "),
                    prepared ? CodeBlock.of("$Z.preparedBy($N -> $L)", words.step, prepared(input)) : "");
        }
        return code.build();
    }

    private CodeBlock withInputs(Invocation call, Function<String, CodeBlock> code) {
        return inputsWriter().around(call, words.step, code);
    }

    private CallInputsWriter inputsWriter() {
        return new CallInputsWriter(plans, calls, words, mirrors, this);
    }

    /** What tells the runtime that two arguments are the same. */
    private CodeBlock identity(Binding binding) {
        if (binding instanceof Binding.FromInput) {
            return variable(binding.name());
        } else if (binding instanceof Binding.FromElement) {
            return CodeBlock.of("$T.ELEMENT", Each.class);
        }
        return CodeBlock.of(
                "$S",
                binding instanceof Binding.FromLiteral literal ? literal.code().toString() : binding.name());
    }

    /** The expression for the collection that a step runs over. */
    CodeBlock elements(Invocation step, Binding.FromElement element, String plan) {
        Binding collection = element.collection();
        return collection instanceof Binding.FromParameter from
                ? CodeBlock.of("$N", from.parameter().javaName())
                : inputsWriter().collection(step, plan);
    }

    private CodeBlock projection(Method query) {
        return Plans.isIndependent(query)
                ? CodeBlock.of("$L.from($S)", columns.ofIndependent(query.name()), query.name())
                : CodeBlock.of("$N.reads($S)", words.step, query.name());
    }

    /** The expression that runs a step or handler, and gives its result. */
    CodeBlock step(Invocation step) {
        TypeMirror result = step.method().type().getReturnType();
        boolean returned = calls instanceof PlanModel plan && plan.returns(step);
        return !isInput(step)
                ? withInputs(step, plan -> call(step, plan))
                : returned
                        ? value(words.step, step.name(), result, result)
                        : CodeBlock.of("$N.get($L)", words.step, variable(step.name()));
    }

    /** The expression that opens one of a rule's streams, or makes one of its calls with arguments. */
    CodeBlock open(RuleCalls rule, Invocation stream, String plan) {
        String name = stream.method().name();
        return isNarrowed(stream) && rule.rule().read().containsKey(name)
                ? narrowed(stream, CodeBlock.of("$L.from($S)", columns.ofStream(rule, name), name), plan)
                : call(stream, plan);
    }

    private CodeBlock narrowed(Invocation query, CodeBlock projection, String plan) {
        return CodeBlock.of("$N($L)", words.narrowed(query.method()), arguments(List.of(projection), query, plan));
    }

    private CodeBlock prepared(Invocation query) {
        Method method = query.method();
        List<CodeBlock> first = !plans.isNarrowable(method)
                ? List.of()
                : List.of(isNarrowed(query) ? projection(method) : CodeBlock.of("null"));
        return CodeBlock.of("$N($L)", words.prepared(method), arguments(first, query, words.step));
    }

    /** {@code plan} is the local that holds the running plan. */
    private CodeBlock call(Invocation call, String plan) {
        Method method = call.method();
        CodeBlock joined = arguments(List.of(), call, plan);
        if (method.element().getModifiers().contains(Modifier.STATIC)) {
            return CodeBlock.of("$T.$N($L)", ClassName.get(Mirrors.ownerOf(method.element())), method.name(), joined);
        }
        // Unqualified, this name would start a statement.
        return CodeBlock.of(
                method.name().equals("yield") ? "this.$L($L)" : "$L($L)",
                plans.involves(method) ? words.nested(method) : method.name(),
                joined);
    }

    private CodeBlock arguments(List<CodeBlock> first, Invocation call, String plan) {
        Method method = call.method();
        List<CodeBlock> arguments = new ArrayList<>(first);
        if (plans.involves(method)) {
            arguments.add(frame(call, plan));
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            Binding binding = call.arguments().get(i);
            TypeMirror wanted = method.parameters().get(i).type();
            // Without the cast, javac would ask whether the array is meant as one argument.
            boolean spread = method.element().isVarArgs()
                    && i == call.arguments().size() - 1
                    && !Mirrors.hasTypeVariable(wanted)
                    && !mirrors.types().isSameType(binding.type(), wanted);
            arguments.add(
                    spread
                            ? CodeBlock.of("($T) $L", TypeName.get(wanted), argument(binding, wanted, plan))
                            : argument(binding, wanted, plan));
        }
        return CodeBlock.join(arguments, ", ");
    }

    CodeBlock frame(Invocation call, String plan) {
        CodeBlock.Builder frame = CodeBlock.builder().add("$N", plan);
        List<CodeBlock> passed = new ArrayList<>();
        CodeBlock.Builder outcomes = CodeBlock.builder();
        for (int i = 0; i < call.arguments().size(); i++) {
            Binding binding = call.arguments().get(i);
            String parameter = call.method().parameters().get(i).name();
            if (binding instanceof Binding.FromOutcome || binding instanceof Binding.FromRule) {
                outcomes.add(".passingOutcome($S)", parameter);
            } else if (binding instanceof Binding.FromInput || !call.isByName(i)) {
                passed.add(CodeBlock.of("$S, $L", parameter, identity(binding)));
            }
        }
        if (!passed.isEmpty()) {
            frame.add(".passingAll($L)", CodeBlock.join(passed, ", "));
        }
        frame.add(outcomes.build());
        if (plans.isolates(calls, call)) {
            frame.add(columns.afresh(Objects.requireNonNull(plans.body(call.method()))));
        }
        return frame.build();
    }

    CodeBlock argument(Binding binding, TypeMirror wanted, String plan) {
        if (binding instanceof Binding.FromParameter from) {
            return CodeBlock.of("$N", from.parameter().javaName());
        } else if (binding instanceof Binding.FromRule supplied) {
            return supplied.code();
        } else if (binding instanceof Binding.FromLiteral literal) {
            return literal.code();
        } else if (binding instanceof Binding.FromElement) {
            return present(CodeBlock.of("$N", words.element), binding, wanted);
        } else if (!(binding instanceof Binding.FromOutcome outcome)) {
            return present(value(plan, binding.name(), binding.type(), wanted), binding, wanted);
        } else if (outcome.absent()) {
            return CodeBlock.of("($T) null", TypeName.get(wanted));
        }
        String name = Mirrors.is(wanted, Throwable.class) ? words.failure : words.result;
        return view(binding.type(), wanted, mirrors)
                .map(view -> CodeBlock.of("$N == null ? null : $T.$L($N)", name, Collections.class, view, name))
                .orElse(CodeBlock.of("$N", name));
    }

    /** Names the method whose null cannot be unboxed. */
    private static CodeBlock present(CodeBlock value, Binding source, TypeMirror wanted) {
        return wanted.getKind().isPrimitive() && !source.type().getKind().isPrimitive()
                ? CodeBlock.of(
                        "$T.requireNonNull($L, $S)",
                        Objects.class,
                        value,
                        source.name() + " gave null, where " + Display.type(wanted) + " is needed")
                : value;
    }

    private CodeBlock value(String plan, String input, TypeMirror type, TypeMirror wanted) {
        return guard(calls, type, wanted, mirrors)
                .map(guard -> CodeBlock.of("$N.get($L, $L)", plan, variable(input), guard))
                .orElse(CodeBlock.of("$N.get($L)", plan, variable(input)));
    }

    /**
     * The function that keeps a call from changing an input, if there is one. A rule's source may change what it takes, as by
     * sorting it, so it gets a copy of a list and never a view.
     */
    static Optional<CodeBlock> guard(Calls calls, TypeMirror type, TypeMirror wanted, Mirrors mirrors) {
        Optional<String> view = view(type, wanted, mirrors);
        return calls instanceof RuleCalls
                ? view.filter("unmodifiableList"::equals).map(list -> CodeBlock.of("$T::new", ArrayList.class))
                : view.map(method -> CodeBlock.of("$T::$L", Collections.class, method));
    }

    /** The method that makes a collection unmodifiable, if what takes it is declared loosely enough to hold the view. */
    private static Optional<String> view(TypeMirror type, TypeMirror wanted, Mirrors mirrors) {
        Types types = mirrors.types();
        return COLLECTIONS.stream()
                .filter(collection -> !mirrors.argumentsAs(type, collection).isEmpty()
                        && types.isSubtype(mirrors.typeOf(collection), types.erasure(wanted)))
                .map(collection -> "unmodifiable" + collection.getSimpleName())
                .findFirst();
    }

    CodeBlock variable(String input) {
        return CodeBlock.of("$N", variables.get(input));
    }
}
