package dev.twinstar.processor.narrow;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** What each instruction of one method does with the values on its stack. Calls are left to {@link Calls}. */
final class Flow extends Interpreter<ValueSet> {
    /** Asked only for the type of each instruction's result, which does not depend on the operands' values. */
    private static final BasicInterpreter TYPES = new BasicInterpreter();

    private static final BasicValue ANY = BasicValue.REFERENCE_VALUE;
    private static final String STORED = "it is stored in a field";

    private final Calls calls;
    private final Context context;
    private final Iterator<ValueSet> arguments;
    private final Classes.Method method;
    private ValueSet returned = ValueSet.NONE;

    private Flow(Calls calls, Context context, Classes.Method method, List<ValueSet> arguments) {
        super(Opcodes.ASM9);
        this.calls = calls;
        this.context = context;
        this.method = method;
        this.arguments = arguments.iterator();
    }

    /** What a method returns. */
    static ValueSet run(Calls calls, Context context, Classes.Method method, List<ValueSet> arguments) {
        Flow flow = new Flow(calls, context, method, arguments);
        try {
            calls.spend(method.node().instructions.size());
            new Analyzer<>(flow).analyze(method.owner(), method.node());
        } catch (AnalyzerException e) {
            throw e.getCause() instanceof Unprovable reason
                    ? reason
                    : new Unprovable("the bytecode of " + method.node().name + " could not be followed: " + e);
        }
        return flow.returned;
    }

    @Override
    public @Nullable ValueSet newValue(@Nullable Type type) {
        return type == null ? ValueSet.NONE : type.getSort() == Type.VOID ? null : ValueSet.unknown(type);
    }

    @Override
    public ValueSet newParameterValue(boolean isInstanceMethod, int local, Type type) {
        return arguments.next().as(type);
    }

    @Override
    public @Nullable ValueSet newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        return switch (instruction.getOpcode()) {
            case Opcodes.ACONST_NULL -> ValueSet.NULL;
            case Opcodes.NEW -> calls.allocate(context.at(instruction), ((TypeInsnNode) instruction).desc);
            case Opcodes.GETSTATIC -> {
                FieldInsnNode field = (FieldInsnNode) instruction;
                yield calls.receivers.staticField(field).as(Type.getType(field.desc));
            }
            default -> unknown(TYPES.newOperation(instruction));
        };
    }

    @Override
    public ValueSet copyOperation(AbstractInsnNode instruction, ValueSet value) {
        return instruction.getOpcode() == Opcodes.ASTORE
                ? calls.stored(context, (VarInsnNode) instruction, value)
                : value;
    }

    @Override
    public @Nullable ValueSet unaryOperation(AbstractInsnNode instruction, ValueSet value) throws AnalyzerException {
        switch (instruction.getOpcode()) {
            case Opcodes.CHECKCAST -> {
                return value;
            }
            case Opcodes.GETFIELD -> {
                FieldInsnNode field = (FieldInsnNode) instruction;
                return value.flatMap(each -> read(each, field)).as(Type.getType(field.desc));
            }
            case Opcodes.PUTSTATIC -> {
                calls.receivers.assignStatic(instruction, value);
                calls.heap.escape(value, STORED);
            }
            default -> {}
        }
        return unknown(TYPES.unaryOperation(instruction, ANY));
    }

    private ValueSet read(AbstractValue owner, FieldInsnNode field) {
        if (owner == AbstractValue.Plain.NULL) {
            return ValueSet.NONE;
        } else if (owner instanceof AbstractValue.Instance instance) {
            return calls.heap.field(instance, field.name).values.or(ValueSet.NULL);
        } else if (owner == AbstractValue.Opaque.ROW) {
            return calls.unknown("the field " + field.name, List.of(ValueSet.of(owner)));
        }
        return owner instanceof AbstractValue.Row row
                ? row.shape().read(calls.classes.path.fieldKey(field), calls.heap)
                : calls.receivers.field(owner, field);
    }

    private void write(AbstractValue owner, FieldInsnNode field, ValueSet value) {
        if (owner instanceof AbstractValue.Instance instance) {
            calls.heap.store(calls.heap.field(instance, field.name), value);
        } else if (owner != AbstractValue.Plain.NULL) {
            if (owner instanceof AbstractValue.Made made && value.isFollowed()) {
                calls.unfollowedHolders.add(made.type());
            } else if (owner == AbstractValue.Opaque.ROW
                    || (owner instanceof AbstractValue.Row row
                            && row.shape().isExchangeable(calls.classes.path.fieldKey(field)))) {
                // Other proofs take the field to hold what the query put there.
                calls.heap.escape(ValueSet.of(owner), "its field " + field.name + ", which may hold rows, is assigned");
            }
            calls.heap.escape(value, STORED);
        }
    }

    @Override
    public @Nullable ValueSet binaryOperation(AbstractInsnNode instruction, ValueSet left, ValueSet right)
            throws AnalyzerException {
        if (instruction.getOpcode() == Opcodes.PUTFIELD) {
            left.all().forEach(owner -> write(owner, (FieldInsnNode) instruction, right));
        }
        return unknown(TYPES.binaryOperation(instruction, ANY, ANY));
    }

    @Override
    public @Nullable ValueSet ternaryOperation(
            AbstractInsnNode instruction, ValueSet array, ValueSet index, ValueSet value) {
        calls.heap.escape(value, "it is stored in an array");
        return null;
    }

    @Override
    public @Nullable ValueSet naryOperation(AbstractInsnNode instruction, List<? extends ValueSet> operands) {
        calls.spend(1);
        List<ValueSet> values = List.copyOf(operands);
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return calls.dynamic(context.at(instruction), dynamic, values).as(Type.getReturnType(dynamic.desc));
        }
        if (!(instruction instanceof MethodInsnNode call)) {
            return ValueSet.FOREIGN;
        }
        return calls.invoke(context.at(instruction), method, call, values).as(Type.getReturnType(call.desc));
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, ValueSet value, ValueSet expected) {
        returned = returned.or(value);
    }

    /** Where the sizes differ the verifier lets nothing read the slot, so any fixed answer will do. */
    @Override
    public ValueSet merge(ValueSet before, ValueSet added) {
        return before.size() == added.size()
                ? before.or(added)
                : new ValueSet(1, before.or(added).all());
    }

    private static @Nullable ValueSet unknown(@Nullable BasicValue result) {
        return result == null ? null : ValueSet.unknown(result.getType());
    }
}
