package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.parse.Distinct;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Mistakes;
import dev.twinstar.processor.rule.parse.Origin;
import dev.twinstar.processor.rule.parse.Parsed;
import dev.twinstar.processor.rule.parse.RuleParser;
import dev.twinstar.processor.rule.parse.Syntax;
import dev.twinstar.processor.rule.parse.Threading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Turns predicates into clauses. */
public final class Flattener {
    /** Each full join repeats the code after it, and the planner may try each generator as the driving one. */
    private static final int MOST_GENERATORS = 20;

    private final RuleScope scope;
    private final Threading threading;
    private final Distinct distinct;
    private final Map<String, Variable> variables = new TreeMap<>();
    private int generators;

    private Flattener(RuleScope scope, Names names) {
        this.scope = scope;
        this.threading = new Threading(names);
        this.distinct = new Distinct(name -> scope.parameter(name) != null || scope.isConstant(name), scope::isMethod);
    }

    /** {@code names} holds every word of the rule, and gets those that flattening adds. */
    public static List<Clause> flatten(List<Parsed> predicates, RuleScope scope, Names names, Mistakes mistakes) {
        Flattener flattener = new Flattener(scope, names);
        for (Parsed predicate : predicates) {
            for (Parsed.Position position : predicate.target().positions()) {
                Syntax.Token variable = position.variable();
                if (variable != null) {
                    mistakes.attempt(predicate.origin().span(), () -> flattener.declare(variable, predicate));
                }
            }
        }
        List<Clause> clauses = new ArrayList<>();
        for (Parsed predicate : mistakes.any() ? List.<Parsed>of() : predicates) {
            mistakes.attempt(predicate.origin().span(), () -> clauses.add(flattener.clause(predicate)));
        }
        return clauses;
    }

    private void declare(Syntax.Token token, Parsed binder) {
        Variable.Sigil sigil = Stream.of(Variable.Sigil.values())
                .filter(each -> each.marks.equals(token.marks()))
                .findFirst()
                .orElseThrow(() -> RuleParser.syntax("A variable begins with ?, ! or !!"));
        Variable variable = new Variable(token.name(), sigil, false);
        Variable earlier = variables.putIfAbsent(token.name(), variable);
        if (earlier != null && earlier.sigil() != sigil) {
            throw new Mistake(Message.BOUND_WITH_TWO_SIGILS, earlier, variable);
        } else if (earlier == null && scope.parameter(token.name()) != null) {
            throw new Mistake(Message.VARIABLE_AS_PARAMETER, variable);
        } else if (sigil == Variable.Sigil.OUTER
                && (earlier != null
                        || !(binder instanceof Parsed.Generator generator)
                        || generator.prefix() != Parsed.Prefix.NONE)) {
            throw new Mistake(Message.MISPLACED_OUTER, variable);
        }
    }

    private Clause clause(Parsed predicate) {
        Origin origin = predicate.origin();
        Parsed.Target target = predicate.target();
        if (predicate instanceof Parsed.Arranging arranging) {
            return new ArrangingFlattener(this::expression).flatten(arranging);
        } else if (predicate instanceof Parsed.Filter filter) {
            distinct.refuseCalls(filter.expression(), target);
            return new Clause.Filter(origin, expression(filter.expression()), filter.owner());
        } else if (predicate instanceof Parsed.Generator generator) {
            return generator(generator);
        }
        TypeMirror type = target.type().isEmpty() ? null : scope.type(target.type());
        if (predicate instanceof Parsed.Aggregate aggregate) {
            Expression collector = aggregate.collector().isEmpty() ? null : expression(aggregate.collector());
            if (collector != null && collector.uses().findAny().isPresent()) {
                throw RuleParser.syntax(
                        "A collector serves a whole group, so it can use no variable. Put them in the expression after it");
            }
            boolean once = distinct.isAskedBy(aggregate);
            List<Syntax> written = aggregate
                    .argument()
                    .subList(once ? 1 : 0, aggregate.argument().size());
            Expression argument = written.isEmpty() ? null : expression(written);
            return new Clause.Aggregate(
                    origin,
                    aggregate.function(),
                    once,
                    collector,
                    argument,
                    whole(type, target.positions().get(0)).get(0));
        }
        Parsed.Mapping mapping = (Parsed.Mapping) predicate;
        distinct.refuseCalls(mapping.expression(), target);
        Expression expression = expression(mapping.expression());
        List<Slot> slots = mapped(type, target.positions());
        return mapping.many() && expression.uses().findAny().isEmpty()
                ? counted(new Clause.Generator(origin, Clause.Role.REQUIRED, null, null, expression, type, slots))
                : new Clause.Mapping(origin, expression, mapping.many(), type, slots);
    }

    private Clause generator(Parsed.Generator generator) {
        List<Parsed.Position> positions = generator.target().positions();
        SourceCall call = generator.arguments().isEmpty()
                ? null
                : scope.call(generator.source(), generator.arguments(), this::constant);
        TypeMirror row = call == null ? scope.rowsOf(generator.source()) : call.row();
        boolean single = positions.size() == 1 && positions.get(0).component() == null;
        List<RuleScope.Component> components = single && scope.isPlainClass(row) ? null : scope.componentsOf(row);
        if (components == null && !single) {
            throw new Mistake(Message.PLAIN_POSITIONS, row);
        }
        List<Slot> slots = components == null ? whole(row, positions.get(0)) : byComponent(row, components, positions);
        boolean optional = slots.stream()
                .map(Slot::variable)
                .anyMatch(variable -> variable != null && variable.sigil() == Variable.Sigil.OUTER);
        Clause.Role role = switch (generator.prefix()) {
            case NOT -> Clause.Role.NEGATED;
            case EXISTS -> Clause.Role.EXISTS;
            case NONE -> optional ? Clause.Role.OPTIONAL : Clause.Role.REQUIRED;
        };
        return counted(new Clause.Generator(generator.origin(), role, generator.source(), call, null, row, slots));
    }

    private Clause counted(Clause.Generator generator) {
        if (++generators == MOST_GENERATORS + 1) {
            throw new Mistake(Message.RULE_TOO_LARGE, "has more than " + MOST_GENERATORS + " generators");
        }
        return generator;
    }

    private List<Slot> mapped(@Nullable TypeMirror type, List<Parsed.Position> positions) {
        if (positions.size() == 1 && positions.get(0).component() == null) {
            if (positions.get(0).variable() == null) {
                throw RuleParser.syntax("A map binds a variable. To test a value, write a filter");
            }
            return whole(type, positions.get(0));
        } else if (type == null) {
            throw new Mistake(Message.RECORD_TYPE_NEEDED);
        }
        List<RuleScope.Component> components = scope.componentsOf(type);
        if (components == null) {
            throw new Mistake(Message.PLAIN_POSITIONS, type);
        }
        return byComponent(type, components, positions);
    }

    private List<Slot> whole(@Nullable TypeMirror type, Parsed.Position position) {
        return slot(null, type, position).stream().toList();
    }

    private List<Slot> byComponent(
            TypeMirror row, List<RuleScope.Component> components, List<Parsed.Position> positions) {
        List<String> names = components.stream().map(RuleScope.Component::name).toList();
        if (positions.get(0).component() == null && positions.size() != components.size()) {
            throw new Mistake(Message.POSITION_COUNT, row, components.size(), Display.listed(names), positions.size());
        }
        List<Slot> slots = new ArrayList<>();
        for (int i = 0; i < positions.size(); i++) {
            String name = positions.get(i).component();
            if (name != null && !names.contains(name)) {
                throw new Mistake(Message.UNKNOWN_COMPONENT, row, name, Display.suggestion(name, names, ""));
            }
            RuleScope.Component component = components.get(name == null ? i : names.indexOf(name));
            Optional<Slot> slot = slot(component, component.type(), positions.get(i));
            if (slot.isPresent() && component.access().isEmpty()) {
                throw new Mistake(Message.NO_GETTER, row, component.name());
            }
            slot.ifPresent(slots::add);
        }
        return slots;
    }

    private Optional<Slot> slot(
            RuleScope.@Nullable Component component, @Nullable TypeMirror type, Parsed.Position position) {
        Syntax.Token variable = position.variable();
        if (variable != null) {
            return Optional.of(new Slot(component, type, variables.get(variable.name()), null));
        }
        return position.constant().isEmpty()
                ? Optional.empty()
                : Optional.of(new Slot(component, type, null, constant(position.constant(), type)));
    }

    /** A bare word that means nothing else is a constant of the position's enum, or a variable that has lost its sigil. */
    private Expression constant(List<Syntax> items, @Nullable TypeMirror type) {
        if (items.size() > 1
                || !(items.get(0) instanceof Syntax.Token word)
                || !word.is(Syntax.Kind.WORD)
                || SourceVersion.isKeyword(word.text())
                || scope.parameter(word.text()) != null
                || scope.isConstant(word.text())) {
            return expression(items);
        }
        TypeElement owner = type == null ? null : Mirrors.elementOf(type);
        if (owner != null
                && owner.getEnclosedElements().stream()
                        .anyMatch(member -> member.getKind() == ElementKind.ENUM_CONSTANT
                                && member.getSimpleName().contentEquals(word.text()))) {
            return new Expression(List.of(new Expression.TypeName(owner), new Expression.Java("." + word.text())));
        }
        throw RuleParser.syntax(word.text() + " is no parameter or constant. For a variable, write ?" + word.text());
    }

    private Expression expression(List<Syntax> items) {
        return ExpressionFlattener.flatten(threading.rewrite(items), variables, scope);
    }
}
