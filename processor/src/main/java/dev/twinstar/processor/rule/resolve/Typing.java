package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Aggregation;
import dev.twinstar.processor.rule.parse.Mistake;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The types of variables, where the processor can see them. The others are left to the Java compiler. */
public final class Typing {
    public final JavaTypes java;
    private final FlatRule rule;
    private final Output output;
    private final Map<Variable, Optional<TypeMirror>> types = new HashMap<>();

    public Typing(FlatRule rule, Output output, JavaTypes java) {
        this.rule = rule;
        this.output = output;
        this.java = java;
    }

    /** A primitive unless it may be null. */
    public @Nullable TypeMirror of(Variable variable) {
        if (!types.containsKey(variable)) {
            // Variables that are defined by each other have no type, and the planner reports them.
            types.put(variable, Optional.empty());
            TypeMirror type = variable.number() ? java.primitive(TypeKind.DOUBLE) : find(variable);
            types.put(variable, Optional.ofNullable(type).map(known -> java.held(known, rule.isNeverNull(variable))));
        }
        return Objects.requireNonNull(types.get(variable)).orElse(null);
    }

    /** The type of a variable where a clause binds it. One that only looks it up keeps its own. */
    public @Nullable TypeMirror at(Clause clause, Slot slot) {
        Variable variable = Objects.requireNonNull(slot.variable());
        TypeMirror type = rule.definers(variable).contains(clause) ? of(variable) : slot.type();
        return type == null ? null : java.held(type, variable.isRequired());
    }

    /** The type in which a variable is a group's key. */
    public TypeMirror asKey(Variable variable) {
        RuleScope.Component component = output.componentOf(variable);
        return of(variable) == null && component != null
                ? java.held(component.type(), rule.isNeverNull(variable))
                : required(variable);
    }

    public TypeMirror required(Variable variable) {
        TypeMirror type = of(variable);
        if (type == null) {
            throw typeNeeded(variable);
        }
        return type;
    }

    private Mistake typeNeeded(Variable variable) {
        return new Mistake(rule.origin(variable).span(), Message.TYPE_NEEDED, variable);
    }

    private @Nullable TypeMirror find(Variable variable) {
        TypeMirror joined = null;
        for (Clause definer : rule.definers(variable)) {
            for (TypeMirror given : given(definer, variable)) {
                joined = joined == null ? given : joined(variable, joined, given, definer);
            }
        }
        if (joined != null) {
            return joined;
        }
        // The variable takes the result's type if no expression reads it, or if a join may have to store it.
        RuleScope.Component component = output.componentOf(variable);
        boolean kept = rule.definers(variable).size() > 1
                || (rule.definers(variable).get(0) instanceof Clause.Generator
                        && rule.positive().count() > 1);
        if (component != null && (kept || (!component.optional() && !rule.isInExpression(variable)))) {
            return component.type();
        } else if (rule.definers(variable).size() > 1) {
            throw typeNeeded(variable);
        }
        return null;
    }

    private TypeMirror joined(Variable variable, TypeMirror one, TypeMirror other, Clause binder) {
        TypeMirror common = java.common(one, other);
        if (common == null) {
            throw new Mistake(binder.origin().span(), Message.JOIN_TYPES, variable, other, one);
        }
        return common;
    }

    /** The types that a clause is seen to give a variable. */
    public List<TypeMirror> given(Clause clause, Variable variable) {
        return clause.slots().stream()
                .filter(slot -> variable.equals(slot.variable()))
                .flatMap(slot -> Stream.ofNullable(slot.type() != null ? slot.type() : computed(clause)))
                .toList();
    }

    /** The type of a map's or aggregate's value, whatever is written after its arrow. */
    public @Nullable TypeMirror computed(Clause clause) {
        if (!(clause instanceof Clause.Aggregate aggregate)) {
            return clause instanceof Clause.Mapping mapping && !mapping.many() ? of(mapping.expression()) : null;
        }
        TypeMirror total = accumulated(aggregate);
        return aggregate.function() == Aggregation.AVG && java.family(total) == JavaTypes.Family.WHOLE
                ? java.primitive(TypeKind.DOUBLE)
                : total;
    }

    public @Nullable TypeMirror of(@Nullable Expression expression) {
        Variable alone = expression == null ? null : expression.alone();
        return alone == null ? null : of(alone);
    }

    /** The type of what an aggregate keeps for each group. */
    public TypeMirror accumulated(Clause.Aggregate aggregate) {
        Aggregation function = aggregate.function();
        if (function == Aggregation.COUNT) {
            return java.primitive(TypeKind.LONG);
        }
        TypeMirror argument = function == Aggregation.COLLECT ? null : of(aggregate.expression());
        TypeMirror type = argument != null ? argument : wanted(aggregate);
        if (function == Aggregation.COLLECT) {
            return java.mirrors().boxed(type);
        }
        boolean adds = function.adds();
        if (adds ? java.family(type) == JavaTypes.Family.OTHER : !java.isOrdered(type)) {
            throw new Mistake(
                    aggregate.origin().span(),
                    Message.AGGREGATE_TYPE,
                    function.word(),
                    adds ? "primitive numbers or BigDecimal" : "Comparable values",
                    type);
        }
        return adds ? java.widest(type) : java.unboxed(type);
    }

    private TypeMirror wanted(Clause.Aggregate aggregate) {
        RuleScope.Component component = output.componentOf(aggregate.variable());
        if (aggregate.slot().type() != null) {
            return aggregate.slot().type();
        } else if (component != null) {
            return component.optional() && aggregate.function() == Aggregation.COLLECT
                    ? java.mirrors().typeOf(Optional.class, component.type())
                    : component.type();
        } else if (aggregate.function() == Aggregation.AVG) {
            return java.primitive(TypeKind.DOUBLE);
        }
        throw new Mistake(aggregate.origin().span(), Message.TYPE_NEEDED, aggregate.variable());
    }
}
