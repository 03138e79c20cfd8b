package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Operand;
import dev.twinstar.processor.rule.resolve.Output;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Slot;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds the mismatches of types that would otherwise match nothing, or fail in generated code. */
public final class TypeChecks {
    private final FlatRule rule;
    private final Typing typing;
    private final JavaTypes java;
    private final RuleScope scope;

    public TypeChecks(FlatRule rule, Typing typing, RuleScope scope) {
        this.scope = scope;
        this.rule = rule;
        this.typing = typing;
        this.java = typing.java;
    }

    public void check(Clause clause) {
        clause.uses().map(Expression.Use::variable).filter(Variable::number).forEach(this::checkNumber);
        Optional.ofNullable(clause.expression()).ifPresent(this::checkComparisons);
        Optional.ofNullable(clause.expression()).ifPresent(this::checkLookups);
        if (clause instanceof Clause.Generator generator && generator.call() != null) {
            new SourceCallChecks(rule, typing, scope).check(generator, generator.call());
        }
        TypeMirror computed = typing.computed(clause);
        TypeMirror declared = clause instanceof Clause.Mapping mapping
                ? mapping.row()
                : clause instanceof Clause.Aggregate aggregate
                        ? aggregate.slot().type()
                        : null;
        if (computed != null && declared != null && !java.isAssignable(computed, declared)) {
            throw new Mistake(Message.VALUE_TYPE, "The value", computed, "what is written after the arrow", declared);
        }
        if (clause instanceof Clause.Aggregate aggregate && aggregate.distinct()) {
            TypeMirror value = typing.of(aggregate.expression());
            if (value != null && java.isComparedByIdentity(value)) {
                throw new Mistake(Message.DISTINCT_ARRAYS, String.valueOf(aggregate.expression()));
            }
        }
        TypeMirror tested = clause instanceof Clause.Filter filter ? typing.of(filter.expression()) : null;
        if (tested != null && java.unboxed(tested).getKind() != TypeKind.BOOLEAN) {
            throw new Mistake(Message.VALUE_TYPE, "The value", tested, "a filter", java.primitive(TypeKind.BOOLEAN));
        }
        for (Slot slot : clause.slots()) {
            Variable variable = slot.variable();
            TypeMirror own = slot.type();
            TypeMirror joined = variable == null ? null : typing.of(variable);
            if (own != null && slot.constant() != null) {
                checkConstant(slot.constant(), own);
            } else if (variable != null
                    && own != null
                    && joined != null
                    && rule.binders(variable).size() > 1
                    && java.common(own, joined) == null) {
                throw new Mistake(Message.JOIN_TYPES, variable, own, joined);
            }
        }
    }

    /** Finds {@code ==} between two values of the JDK's own classes, such as boxes and strings, each of which stands alone. */
    private void checkComparisons(Expression expression) {
        List<Expression.Piece> pieces = expression.pieces().stream()
                .filter(piece -> !piece.equals(new Expression.Java(" ")))
                .toList();
        for (int i = 1; i + 1 < pieces.size(); i++) {
            boolean alone = isOneOf(pieces, i, "==", "!=")
                    && (i == 1 || isOneOf(pieces, i - 2, "(", "&&", "||", ",", "?", ":", "->"))
                    && (i + 2 == pieces.size() || isOneOf(pieces, i + 2, ")", "&&", "||", ",", "?", ":"));
            if (alone
                    && pieces.get(i - 1) instanceof Expression.Use left
                    && isValueObject(left)
                    && isValueObject(pieces.get(i + 1))) {
                TypeMirror type = typing.required(left.variable());
                throw new Mistake(Message.COMPARED_BY_IDENTITY, left.variable(), type, java.comparisonFor(type));
            }
        }
    }

    private void checkLookups(Expression expression) {
        for (Lookup lookup : Lookup.allIn(expression, typing, scope)) {
            if (lookup.neverMatches(java)) {
                throw new Mistake(
                        Message.VALUE_TYPE,
                        new Expression(lookup.argument().pieces()),
                        Objects.requireNonNull(lookup.type()),
                        "to match anything this " + lookup.method(),
                        Objects.requireNonNull(lookup.wanted()));
            }
        }
    }

    private static boolean isOneOf(List<Expression.Piece> pieces, int index, String... texts) {
        return List.of(texts).contains(Operand.textOf(pieces.get(index)));
    }

    private boolean isValueObject(Expression.Piece piece) {
        TypeMirror type = piece instanceof Expression.Use use ? typing.of(use.variable()) : null;
        TypeElement element = type == null ? null : Mirrors.elementOf(type);
        return element == null
                ? Operand.textOf(piece).startsWith("\"")
                : element.getKind() == ElementKind.CLASS
                        && element.getQualifiedName()
                                .toString()
                                .matches("java\\.(lang\\.(?!Object|Boolean|Class)|math|time|util\\.UUID).*");
    }

    private void checkNumber(Variable number) {
        TypeMirror text = typing.of(number.plain());
        if (text != null && !java.isAssignable(text, java.mirrors().typeOf(CharSequence.class))) {
            throw new Mistake(Message.NOT_TEXT, number, number.plain(), text);
        }
    }

    private void checkConstant(Expression constant, TypeMirror type) {
        String text = constant.toString();
        boolean alone = constant.pieces().size() == 1;
        boolean fits;
        if (constant.isNumberLiteral()) {
            fits = java.family(type) != JavaTypes.Family.OTHER
                    && (java.family(type) != JavaTypes.Family.WHOLE || constant.isWholeLiteral());
        } else if (alone && text.startsWith("\"")) {
            fits = java.isAssignable(java.mirrors().typeOf(String.class), type);
        } else if (alone && (text.startsWith("'") || text.equals("true") || text.equals("false"))) {
            fits = java.unboxed(type).getKind() == (text.startsWith("'") ? TypeKind.CHAR : TypeKind.BOOLEAN);
        } else {
            fits = !(text.equals("null") && type.getKind().isPrimitive()) && !java.isComparedByIdentity(type);
        }
        if (!fits) {
            throw new Mistake(Message.CONSTANT_TYPE, text, type);
        }
    }

    /** What the plan keeps must have a type. */
    public void check(Operation operation) {
        if (operation instanceof Operation.Join join) {
            join.carried().forEach(typing::required);
        } else if (operation instanceof Operation.Group group) {
            for (Variable key : group.keys()) {
                if (java.isComparedByIdentity(typing.asKey(key))) {
                    throw new Mistake(rule.origin(key).span(), Message.ARRAY_AS_KEY, key);
                }
            }
        }
    }

    public void check(Output.Field field) {
        Variable variable = field.variable();
        TypeMirror wanted = field.component().type();
        TypeMirror type = typing.of(variable);
        Span span = rule.origin(variable).span();
        if (!variable.isRequired() && wanted.getKind().isPrimitive()) {
            throw new Mistake(span, Message.NULLABLE_RESULT, variable, wanted);
        }
        boolean fits = type == null
                || java.isAssignable(type, wanted)
                || (field.component().optional()
                        && java.isAssignable(java.mirrors().withoutOptional(type), wanted))
                || (java.family(type) == JavaTypes.Family.WHOLE
                        && !rule.fullJoin
                        && rule.role(variable) == Clause.Role.REQUIRED
                        && rule.definers(variable).stream()
                                .flatMap(definer -> typing.given(definer, variable).stream())
                                .anyMatch(given -> java.isAssignable(given, wanted)));
        if (type != null && !fits) {
            throw new Mistake(span, Message.VALUE_TYPE, variable, type, "its place in the result", wanted);
        }
    }
}
