package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Datasets;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Trap;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Checks that a trap's parameters can take the variables of any row that fails. */
public final class TrapChecks {
    private TrapChecks() {}

    public static void check(PlannedRule rule) {
        Trap trap = rule.trap();
        if (trap == null) {
            return;
        } else if (Datasets.isDataset(rule.method().type().getReturnType())) {
            throw new Mistake(Message.TRAP_ON_SPARK);
        }
        JavaTypes java = rule.typing().java;
        String name = trap.name();
        trap.variables().forEach((parameter, variable) -> {
            TypeMirror wanted = parameter.type();
            if (Mirrors.is(wanted, Object.class)) {
                return;
            }
            TypeMirror type = rule.typing().asKey(variable);
            boolean converts = java.unboxed(wanted).getKind().isPrimitive() && java.family(type) != java.family(wanted);
            if (converts || !java.isAssignable(type, wanted)) {
                throw new Mistake(
                        Message.VALUE_TYPE, variable, type, name + "'s parameter " + parameter.name(), wanted);
            } else if (wanted.getKind().isPrimitive()
                    && (!rule.flat().isNeverNull(variable) || mayFailWithout(variable, rule.plan(), false))) {
                throw new Mistake(
                        Message.PRIMITIVE_IN_TRAP,
                        variable,
                        name,
                        java.mirrors().boxed(wanted),
                        parameter.name());
            }
        });
    }

    /** Whether any Java runs on a row in which the variable is not {@code bound}. */
    private static boolean mayFailWithout(Variable variable, List<Operation> operations, boolean bound) {
        boolean hasRows = false;
        for (Operation operation : operations) {
            if (operation instanceof Operation.Scan scan) {
                hasRows = true;
                bound |= scan.generator().binds().contains(variable);
            } else if (operation instanceof Operation.Join join) {
                if (mayFailWithout(variable, join.right(), false)
                        || (!bound && !join.conditions().isEmpty())) {
                    return true;
                }
                bound |= join.carried().contains(variable);
            } else if (hasRows && !bound) {
                return true;
            } else if (operation instanceof Operation.Group group) {
                bound = group.keys().contains(variable);
                hasRows = operations.stream()
                        .skip(Operation.indexOfGroup(operations))
                        .anyMatch(later -> later instanceof Operation.Test
                                || !later.computes().isEmpty());
            } else {
                bound |= operation.computes().contains(variable);
            }
        }
        return false;
    }
}
