package dev.twinstar.processor.rule;

import dev.twinstar.RecursionLimit;
import dev.twinstar.Rule;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.graph.MethodIndex;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.row.ValueResolver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Reads the rules of an interface: each {@code @Rule} alone, and then, when all are known, their unions and recursions. */
public final class RuleMethods {
    private final MethodIndex methods;
    private final Mirrors mirrors;
    private final Nullness nullness;
    private final Map<Method, Union> unions = new LinkedHashMap<>();

    public RuleMethods(MethodIndex methods, Mirrors mirrors, Nullness nullness) {
        this.methods = methods;
        this.mirrors = mirrors;
        this.nullness = nullness;
    }

    public static List<Annotated> annotationsOn(Element method) {
        return Annotated.repeated(method, Rule.class, Rule.Union.class);
    }

    /** The rules may name {@code imports} by simple name, and need not use the parameters that are {@code spare}. */
    public void read(Method method, Map<String, TypeElement> imports, List<Parameter> spare, ValueResolver values) {
        List<Annotated> annotations = annotationsOn(method.element());
        List<Union.Part> parts = new ArrayList<>();
        for (Annotated annotation : annotations) {
            RuleReader reader = new RuleReader(method, annotation, imports, methods, mirrors, nullness);
            Optional.ofNullable(reader.read(values)).ifPresent(model -> parts.add(new Union.Part(reader, model)));
        }
        if (parts.size() == annotations.size()) {
            unions.put(method, new Union(method, parts, spare));
        }
    }

    /** Leaves out the recursions whose mistakes it reports. */
    public List<RuleMethod> finish() {
        RuleGraph graph = new RuleGraph(unions);
        RecursionReader recursions = new RecursionReader(graph, mirrors);
        List<RuleMethod> finished = new ArrayList<>();
        for (Union union : unions.values()) {
            List<Union> cycle = graph.cycleOf(union);
            if (!cycle.isEmpty()) {
                Optional.ofNullable(recursions.read(union, cycle)).ifPresent(finished::add);
                continue;
            }
            union.refuseArranging();
            if (Annotated.has(union.method().element(), RecursionLimit.class)) {
                mirrors.report().add(union.method().element(), Message.LIMIT_WITHOUT_RECURSION);
            }
            List<RuleMethod.Branch> branches =
                    union.models().map(RuleMethod.Branch::of).toList();
            finished.add(new RuleMethod(branches, new UnionSources(union, branches, List.of(), mirrors).read(), null));
        }
        return finished;
    }
}
