package dev.twinstar.processor.narrow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Follows one call's rows through the method that makes it. Each call is taken alone, and the results of all others are
 * foreign to it, since any of them may come from a mock or a cache.
 */
final class SiteAnalysis implements Prover.Analysis {

    private static final int MOST_LOCALS = 64;

    private final RowCall call;
    private final int anchor;
    private final Classes.Method method;
    private final Set<AbstractInsnNode> stableStores = new HashSet<>();
    private final List<ValueSet> arguments = new ArrayList<>();

    /** Whether the call is in a loop or a lambda. Its rows could then meet whatever a mock returns the next time. */
    private final boolean repeats;

    /** Analyses the method of one of the call's places. */
    SiteAnalysis(RowCall call, int anchor) {
        this.call = call;
        this.anchor = anchor;
        RowCall.Place place = call.places().get(anchor);
        MethodNode node = place.method();
        method = new Classes.Method(call.caller().name, node);

        Set<Integer> assigned = Bytecode.code(node).stream()
                .filter(each -> each.getOpcode() >= Opcodes.ISTORE && each.getOpcode() <= Opcodes.ASTORE)
                .map(store -> ((VarInsnNode) store).var)
                .collect(Collectors.toSet());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(node.desc)));
        if (!Classes.has(node.access, Opcodes.ACC_STATIC)) {
            parameters.add(0, Type.getObjectType(method.owner()));
        }
        int slot = 0;
        for (Type type : parameters) {
            // A constructor cannot hand on its object before it has called its superclass's.
            boolean stable = type.getSort() == Type.OBJECT
                    && !assigned.contains(slot)
                    && !(slot == 0 && node.name.equals("<init>"));
            arguments.add(
                    stable
                            ? ValueSet.of(new AbstractValue.Stable(
                                    new AbstractValue.Root(slot, null), List.of(), type.getInternalName()))
                            : ValueSet.FOREIGN);
            slot += type.getSize();
        }
        try {
            ControlFlow flow = new ControlFlow(method);
            findStableLocals(flow, place.instruction());
            repeats = place.instruction() instanceof InvokeDynamicInsnNode
                    || flow.mayRepeat(node.instructions.indexOf(place.instruction()));
        } catch (AnalyzerException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A store counts if it runs once, and before the demand is made. */
    private void findStableLocals(ControlFlow flow, AbstractInsnNode place) {
        InsnList code = method.node().instructions;
        Bytecode.code(method.node()).stream()
                .filter(each -> each.getOpcode() == Opcodes.ASTORE && code.indexOf(each) < code.indexOf(place))
                .limit(MOST_LOCALS)
                .filter(store -> flow.alwaysPrecedes(code.indexOf(store), code.indexOf(place))
                        && !flow.mayRepeat(code.indexOf(store)))
                .forEach(stableStores::add);
    }

    @Override
    public boolean follow(ValueSet rows, Calls calls) {
        List<AbstractInsnNode> places = call.places().subList(0, anchor + 1).stream()
                .map(RowCall.Place::instruction)
                .toList();
        calls.startFrom(new Calls.Origin(places, repeats ? rows.or(ValueSet.FOREIGN) : rows, stableStores));
        Returns returns = new Returns(method.node(), call.row(), rows, calls.heap);
        calls.settle(root -> returns.add(Flow.run(calls, root, method, arguments)));
        boolean elsewhere =
                calls.runsInParallel || (returns.hasRows() && method.node().desc.endsWith("/Stream;"));
        if (elsewhere
                && call.instruction() instanceof InvokeDynamicInsnNode
                && StepSite.named(call.caller(), "<clinit>") != null) {
            // The reference would become a method of this class, which other threads cannot enter during its
            // initializer.
            throw new Unprovable("it is a method reference that other threads may run. Write it as a lambda");
        }
        return returns.hasRows();
    }

    /** Throws {@link Unprovable} for a call that cannot be given a demand, whatever becomes of its rows. */
    static void requireRewritable(RowCall call, ClassPath path) {
        if (call.callee().opcode() == Opcodes.INVOKESPECIAL) {
            throw new Unprovable("it is called on super");
        } else if (call.instruction() instanceof InvokeDynamicInsnNode reference
                && ((Type) reference.bsmArgs[0]).getReturnType().equals(Type.VOID_TYPE)) {
            // As in assertThatThrownBy(people::all), which is meant to find a column's errors.
            throw new Unprovable("the method reference drops its result, so it is run for its errors");
        }
        String returned = Type.getReturnType(call.callee().descriptor()).getInternalName();
        if (returned.equals("java/util/Set")) {
            throw new Unprovable("a Set compares whole rows");
        }
        // Linking a call needs access to the classes in its descriptor, which making it does not.
        ClassNode type = path.node(returned);
        if (type != null
                && !Classes.has(type.access, Opcodes.ACC_PUBLIC)
                && !Bytecode.packageOf(returned).equals(Bytecode.packageOf(call.caller().name))) {
            throw new Unprovable("the row's class is not visible to the caller");
        } else if (call.erasesContainer()) {
            throw new Unprovable("it is returned as a " + returned);
        }
    }
}
