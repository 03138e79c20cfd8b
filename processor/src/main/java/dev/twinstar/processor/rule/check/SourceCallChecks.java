package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.SourceCall;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.Objects;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a generator. */
final class SourceCallChecks {
    private final FlatRule rule;
    private final Typing typing;
    private final RuleScope scope;

    SourceCallChecks(FlatRule rule, Typing typing, RuleScope scope) {
        this.rule = rule;
        this.typing = typing;
        this.scope = scope;
    }

    void check(Clause.Generator generator, SourceCall call) {
        call.arguments().forEach(argument -> checkType(call, argument));
        for (SourceCall.Argument argument : call.varying()) {
            Variable variable = Objects.requireNonNull(argument.variable());
            if (rule.binders(variable).stream().allMatch(generator::equals)) {
                throw new Mistake(Message.UNBOUND_SOURCE_ARGUMENT, variable, generator.name());
            } else if (call.isChunked() && argument.element() == null) {
                throw new Mistake(Message.MIXED_SOURCE_ARGUMENTS, generator.name(), variable);
            } else if (call.isChunked() && !generator.binds().contains(variable)) {
                // Each row would meet what was fetched for all the rows that happen to share its chunk.
                throw new Mistake(Message.ARGUMENT_NOT_JOINED, generator.name(), variable, variable);
            } else if (rule.fullJoin && rule.beforeGrouping().anyMatch(generator::equals)) {
                throw new Mistake(Message.ARGUMENTS_IN_FULL_JOIN, generator.name());
            }
        }
    }

    private void checkType(SourceCall call, SourceCall.Argument argument) {
        Variable variable = argument.variable();
        Expression value = argument.value();
        TypeMirror type = variable != null ? typing.of(variable) : typeOfConstant(value);
        TypeMirror wanted = argument.wanted();
        JavaTypes java = typing.java;
        String taker = call.invocation().method().name() + "'s parameter "
                + argument.parameter().name();
        if (type != null && !java.isAssignable(type, wanted)) {
            throw new Mistake(
                    Message.VALUE_TYPE,
                    value,
                    type,
                    (argument.element() == null ? "" : "an element of ") + taker,
                    wanted);
        } else if (value.toString().equals("null") && wanted.getKind().isPrimitive()) {
            throw new Mistake(Message.CONSTANT_TYPE, value, wanted);
        } else if (java.mirrors().isReadOnce(wanted)
                && (variable != null || !call.varying().isEmpty())) {
            throw new Mistake(
                    Message.READ_ONCE_ARGUMENT,
                    call.invocation().method().name(),
                    argument.parameter().name());
        } else if (variable != null && java.isComparedByIdentity(wanted)) {
            throw new Mistake(Message.ARRAY_AS_KEY, variable);
        }
    }

    /** Null if only the Java compiler knows it. */
    private @Nullable TypeMirror typeOfConstant(Expression value) {
        String text = value.toString();
        if (value.isWholeLiteral()) {
            return typing.java.primitive(text.matches(".*[lL]") ? TypeKind.LONG : TypeKind.INT);
        } else if (value.isNumberLiteral()) {
            return typing.java.primitive(text.matches(".*[fF]") ? TypeKind.FLOAT : TypeKind.DOUBLE);
        } else if (text.equals("true") || text.equals("false")) {
            return typing.java.primitive(TypeKind.BOOLEAN);
        }
        return value.pieces().size() == 1 && text.startsWith("\"")
                ? typing.java.mirrors().typeOf(String.class)
                : scope.typeOfValue(text);
    }
}
