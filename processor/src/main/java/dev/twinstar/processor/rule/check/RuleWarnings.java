package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Aggregation;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Operand;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Slot;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds what a valid rule says that its author is unlikely to mean. */
public final class RuleWarnings {
    private static final Pattern TEST = Pattern.compile("(is|has|equals|contains)([A-Z].*)?|(starts|ends)With|matches");
    private static final Pattern NEW_EACH_TIME = Pattern.compile(
            "random(UUID)?|next(Int|Long|Float|Double|Gaussian|Boolean)|(in|de)crementAndGet|getAnd(In|De)crement");

    private final PlannedRule model;
    private final FlatRule rule;
    private final JavaTypes java;
    private final RuleScope scope;
    private final List<Mistake> found = new ArrayList<>();

    private RuleWarnings(PlannedRule model, RuleScope scope) {
        this.model = model;
        this.rule = model.flat();
        this.java = model.typing().java;
        this.scope = scope;
    }

    public static List<Mistake> of(PlannedRule model, RuleScope scope) {
        RuleWarnings warnings = new RuleWarnings(model, scope);
        for (Clause clause : model.flat().clauses) {
            warnings.unusedVariables(clause);
            warnings.aggregateOfKey(clause);
            Expression expression = clause.expression();
            if (expression != null) {
                warnings.runsOnce(clause, expression);
                warnings.looksNegated(clause, expression);
                warnings.lookups(clause, expression);
            }
        }
        warnings.found.addAll(IntProducts.in(model.flat(), model.typing(), scope));
        return warnings.found;
    }

    private void warn(Clause clause, Message message, Object... details) {
        found.add(new Mistake(clause.origin().span(), message, details));
    }

    /** An unused variable is often a misspelt join, and as {@code ?x} it drops the rows in which it is null. */
    private void unusedVariables(Clause clause) {
        for (Slot slot : clause.slots()) {
            Variable variable = slot.variable();
            if (variable != null
                    && (slot.component() != null || (clause instanceof Clause.Mapping mapping && !mapping.many()))
                    && variable.sigil() != Variable.Sigil.OUTER
                    && !rule.isRead(variable)
                    && (model.trap() == null || !model.trap().takes(variable))
                    && !rule.result.contains(variable)
                    && rule.binders(variable).stream()
                                    .flatMap(binder -> binder.slots().stream())
                                    .filter(other -> variable.equals(other.variable()))
                                    .count()
                            == 1) {
                warn(
                        clause,
                        slot.component() == null
                                ? Message.UNUSED_MAP
                                : variable.isRequired() ? Message.UNUSED_VARIABLE : Message.UNUSED_NULLABLE,
                        variable);
            }
        }
    }

    private void aggregateOfKey(Clause clause) {
        if (!(clause instanceof Clause.Aggregate aggregate) || aggregate.reads().isEmpty()) {
            return;
        }
        Operation.Group group = (Operation.Group) model.plan().get(Operation.indexOfGroup(model.plan()));
        if (!group.keys().containsAll(aggregate.reads())) {
            return;
        }
        String argument = String.valueOf(aggregate.expression());
        String function = aggregate.function().word();
        if (List.of(Aggregation.MIN, Aggregation.MAX, Aggregation.AVG).contains(aggregate.function())) {
            warn(clause, Message.AGGREGATE_OF_KEY, argument, function);
        } else if (aggregate.function() == Aggregation.SUM && !rule.result.containsAll(aggregate.reads())) {
            // A sum for each value is meant where the result shows that value.
            rule.clauses.stream()
                    .filter(other -> other instanceof Clause.Filter || other instanceof Clause.Mapping)
                    .filter(other -> other.reads().contains(aggregate.variable())
                            && other.reads().containsAll(aggregate.reads()))
                    .findFirst()
                    .ifPresent(other -> warn(other, Message.SUM_OF_KEY, argument, function));
        }
    }

    private void runsOnce(Clause clause, Expression expression) {
        if (clause instanceof Clause.Filter || (clause instanceof Clause.Mapping mapping && !mapping.many())) {
            Operand.allIn(expression).stream()
                    .filter(operand ->
                            clause.reads().isEmpty() && operand.before().equals("("))
                    .flatMap(operand -> operand.callee().stream()
                            .skip(Math.max(0, operand.callee().size() - 1)))
                    .map(Operand::textOf)
                    .filter(NEW_EACH_TIME.asMatchPredicate())
                    .findFirst()
                    .ifPresent(method -> warn(clause, Message.RUNS_ONCE, method));
        }
    }

    /** Finds a condition that begins with a nullable variable, whose sigil a reader takes for Java's negation. */
    private void looksNegated(Clause clause, Expression expression) {
        for (Operand operand : Operand.allIn(expression)) {
            List<Expression.Piece> pieces = operand.pieces();
            if (!pieces.isEmpty()
                    && pieces.get(0) instanceof Expression.Use use
                    && !use.variable().isRequired()
                    && pieces.stream().skip(1).map(Operand::textOf).allMatch(text -> text.matches("[.(]|\\w+"))
                    && !operand.has("instanceof")
                    && isCondition(clause, operand)) {
                warn(clause, Message.LOOKS_NEGATED, use.variable());
            }
        }
    }

    private static boolean isCondition(Clause clause, Operand operand) {
        List<String> around = List.of(operand.before(), operand.after());
        List<Expression.Piece> callee = operand.callee();
        boolean negated = around.equals(List.of("(", ")"))
                && !callee.isEmpty()
                && Operand.textOf(callee.get(callee.size() - 1)).equals("!");
        return !negated
                && !around.contains("==")
                && !around.contains("!=")
                && (around.contains("&&")
                        || around.contains("||")
                        || operand.after().equals("?")
                        || (clause instanceof Clause.Filter && around.equals(List.of("", "")))
                        || (operand.textFromEnd(1).equals("(")
                                && TEST.matcher(operand.textFromEnd(2)).matches()));
    }

    private void lookups(Clause clause, Expression expression) {
        List<Lookup> lookups = Lookup.allIn(expression, model.typing(), scope);
        for (Lookup lookup : lookups) {
            Variable key = widenedIn(lookup.argument());
            TypeMirror type = key == null ? null : model.typing().required(key);
            if (key != null
                    && type != null
                    && (lookup.wanted() == null || !java.isSame(java.unboxed(type), java.unboxed(lookup.wanted())))) {
                warn(clause, Message.WIDENED_KEY, key, type, lookup.method());
            }
        }
        lookups.stream()
                .filter(lookup -> lookup.method().equals("equals"))
                .flatMap(lookup -> Stream.of(lookup.type(), lookup.wanted()))
                .filter(Objects::nonNull)
                .filter(type -> java.family(type) == JavaTypes.Family.DECIMAL || type.getKind() == TypeKind.ARRAY)
                .findFirst()
                .ifPresent(type -> warn(clause, Message.EQUALS_UNLIKE_JOIN, type, java.comparisonFor(type)));
    }

    /** The variable that a join has widened, and that gives its type to this arithmetic, if there is one. */
    private @Nullable Variable widenedIn(Operand operand) {
        if (!operand.pieces().stream().map(Operand::textOf).allMatch(text -> text.matches("[-+*/%]?|\\d\\w*"))) {
            return null;
        }
        return new Expression(operand.pieces())
                .uses()
                .map(use -> widened(use.variable().plain()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Variable widened(Variable variable) {
        TypeMirror type = model.typing().of(variable);
        List<Clause> definers = rule.definers(variable);
        if (definers.size() == 1) {
            return definers.get(0) instanceof Clause.Mapping mapping && mapping.row() == null
                    ? widenedIn(Operand.allIn(mapping.expression()).get(0))
                    : null;
        }
        return type != null
                        && java.family(type) != JavaTypes.Family.OTHER
                        && definers.stream()
                                .flatMap(definer -> model.typing().given(definer, variable).stream())
                                .anyMatch(given -> !java.isSame(java.unboxed(given), java.unboxed(type)))
                ? variable
                : null;
    }
}
