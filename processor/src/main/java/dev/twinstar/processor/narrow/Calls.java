package dev.twinstar.processor.narrow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Follows a call into its callee if that is certain, or into its summary. Otherwise its arguments escape. */
final class Calls {
    private static final int DEEPEST = 24;
    private static final int BUDGET = 400_000;

    final Heap heap = new Heap();
    final Classes classes;
    final Receivers receivers;

    /** The classes of the objects in whose fields rows were put, and which were not followed. */
    final Set<String> unfollowedHolders = new TreeSet<>();

    /** Whether the code makes a stream parallel. */
    boolean runsInParallel;

    private final JdkSummaries jdk;
    private final Set<String> holders;
    private final List<String> columns;
    private final Map<MethodNode, Set<AbstractInsnNode>> unusedResults = new HashMap<>();
    private @Nullable Origin origin;
    private int spent;

    /** A method as an instruction or a method handle names it. */
    record Callee(int opcode, String owner, String name, String descriptor) {
        static Callee of(MethodInsnNode call) {
            return new Callee(call.getOpcode(), call.owner, call.name, call.desc);
        }

        static Callee of(Handle handle) {
            int opcode = switch (handle.getTag()) {
                case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
                case Opcodes.H_INVOKESPECIAL, Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
                default -> Opcodes.INVOKEVIRTUAL;
            };
            return new Callee(opcode, handle.getOwner(), handle.getName(), handle.getDesc());
        }

        @Override
        public String toString() {
            return Bytecode.simpleName(owner) + "." + name;
        }
    }

    /**
     * Where the rows come from.
     *
     * @param places the call, and the making of each lambda between it and the method that is analysed
     * @param locals the stores that make a local variable {@link AbstractValue.Stable}
     */
    record Origin(List<AbstractInsnNode> places, ValueSet result, Set<AbstractInsnNode> locals) {}

    /** {@code holders} are the classes whose instances are to be followed. */
    Calls(Classes classes, JdkSummaries jdk, Assumptions assumptions, Set<String> holders, List<String> columns) {
        this.classes = classes;
        this.jdk = jdk;
        this.holders = holders;
        this.columns = columns;
        receivers = new Receivers(this, classes, assumptions);
    }

    void startFrom(Origin rows) {
        origin = rows;
    }

    /** Repeats a pass over the code until it learns nothing more. */
    void settle(Consumer<Context> pass) {
        Context root = new Context();
        int version;
        do {
            version = heap.version();
            pass.accept(root);
        } while (version != heap.version());
    }

    void spend(int instructions) {
        spent += instructions;
        if (heap.lastEscape() != null
                && heap.read().size() >= columns.size()
                && heap.read().containsAll(columns)) {
            throw new Unprovable(heap.lastEscape());
        } else if (spent > BUDGET) {
            throw new Unprovable("the code that uses it is too large to follow");
        }
    }

    ValueSet allocate(Context context, String type) {
        AbstractValue.Kind kind = JdkSummaries.kindMadeBy(type);
        if (kind != null) {
            return ValueSet.of(new AbstractValue.Holder(kind, context.slot()));
        } else if (ClassFile.isPlatform(type)) {
            return ValueSet.FOREIGN;
        }
        return ValueSet.of(
                holders.contains(type) && classes.hasNoFinalizer(type)
                        ? new AbstractValue.Instance(type, context.fields())
                        : new AbstractValue.Made(type));
    }

    /** What a store leaves in a local variable. */
    ValueSet stored(Context context, VarInsnNode store, ValueSet value) {
        return origin == null || context.depth > 0 || !origin.locals().contains(store)
                ? value
                : value.flatMap(each -> ValueSet.of(
                        each == AbstractValue.Plain.FOREIGN
                                ? new AbstractValue.Stable(new AbstractValue.Root(store.var, store), List.of(), "")
                                : each));
    }

    ValueSet unknown(String callee, List<ValueSet> arguments) {
        arguments.forEach(argument -> heap.escape(argument, "it reaches " + callee + ", which is not followed"));
        return ValueSet.FOREIGN;
    }

    /** A call instruction of {@code caller}. */
    ValueSet invoke(Context context, Classes.Method caller, MethodInsnNode call, List<ValueSet> arguments) {
        Callee callee = Callee.of(call);
        // If the method is entered again by recursion, that run of the call is another one, whose result is foreign.
        if (origin != null
                && origin.places().get(0) == call
                && (context.depth == 0 || origin.places().size() > 1)) {
            unknown(callee.toString(), arguments);
            return origin.result();
        }
        if (arguments.size() == 1
                && callee.opcode() != Opcodes.INVOKESTATIC
                && isDroppedRead(caller, call, arguments.get(0))) {
            return ValueSet.FOREIGN;
        }
        return invoke(context, callee, arguments);
    }

    private boolean isDroppedRead(Classes.Method caller, MethodInsnNode call, ValueSet receiver) {
        return receiver.all().stream()
                        .allMatch(each -> each instanceof AbstractValue.Row || each instanceof AbstractValue.Unrelated)
                && receiver.isFollowed()
                && unusedResults
                        .computeIfAbsent(caller.node(), key -> UnusedResults.of(caller))
                        .contains(call)
                && receiver.all().stream().allMatch(each -> {
                    Classes.Method method = each instanceof AbstractValue.Row row
                            ? classes.onClass(row.shape().type(), Callee.of(call))
                            : null;
                    return each instanceof AbstractValue.Unrelated
                            || (method != null && Bytecode.fieldReturnedBy(method.node()) != null);
                });
    }

    /** The receiver, if there is one, is the first argument. */
    ValueSet invoke(Context context, Callee callee, List<ValueSet> arguments) {
        classes.mocks.calls(callee);
        runsInParallel |= callee.name().startsWith("parallel");
        if (callee.opcode() == Opcodes.INVOKESTATIC) {
            AbstractValue.Body summary = jdk.ofStatic(callee);
            return summary != null
                    ? summary.run(new JdkCall(this, context, callee.toString(), arguments))
                    : matters(callee, arguments)
                            ? follow(AbstractValue.Plain.FOREIGN, context, callee, arguments)
                            : ValueSet.FOREIGN;
        }
        return arguments
                .get(0)
                .flatMap(receiver ->
                        invokeOn(receiver, context, callee, withReceiver(ValueSet.of(receiver), arguments)));
    }

    private static List<ValueSet> withReceiver(ValueSet receiver, List<ValueSet> arguments) {
        List<ValueSet> changed = new ArrayList<>(arguments);
        changed.set(0, receiver);
        return changed;
    }

    private ValueSet invokeOn(AbstractValue receiver, Context context, Callee callee, List<ValueSet> arguments) {
        if (receiver == AbstractValue.Plain.NULL) {
            return ValueSet.NONE;
        } else if (receiver instanceof AbstractValue.Unrelated) {
            return invokeOnUnrelated(receiver, context, callee, arguments);
        } else if (receiver instanceof AbstractValue.Closure closure
                && closure.method().equals(callee.name() + callee.descriptor())) {
            return classes.isVirtual(callee)
                    ? run(closure, context, arguments.subList(1, arguments.size()))
                    : follow(receiver, context, callee, arguments);
        }
        AbstractValue.Body summary = jdk.ofInstance(receiver, callee);
        if (summary != null) {
            return summary.run(new JdkCall(this, context.at(summary), callee.toString(), arguments));
        }
        if (receiver == AbstractValue.Opaque.ROW) {
            arguments.forEach(argument -> heap.escape(argument, "generic code reads it, where its class is not known"));
            return ValueSet.FOREIGN;
        }
        String type = receiver instanceof AbstractValue.Row row
                ? row.shape().type()
                : receiver instanceof AbstractValue.Instance instance ? instance.type() : null;
        Classes.Method method = type == null ? null : classes.onClass(type, callee);
        if (method != null && receiver instanceof AbstractValue.Instance) {
            classes.mocks.follows(method.node(), true);
        }
        return enter(context, callee, method, arguments);
    }

    private ValueSet invokeOnUnrelated(
            AbstractValue receiver, Context context, Callee callee, List<ValueSet> arguments) {
        if (callee.name().equals("<init>") && receiver instanceof AbstractValue.Stable) {
            // The verifier would not let the rewritten method keep an object that is not yet constructed.
            throw new Unprovable("a switch with a try stands among a constructor's arguments");
        }
        boolean matters = matters(callee, arguments);
        ValueSet container =
                matters || callee.name().equals("stream") || callee.name().equals("parallelStream")
                        ? receivers.asContainer(receiver, context, callee, jdk)
                        : null;
        if (container != null) {
            return invoke(context, callee, withReceiver(container, arguments));
        } else if (!matters) {
            return receivers.resultOf(receiver, context, callee);
        } else if (receivers.runsTransaction(receiver, callee)) {
            String work = Type.getArgumentTypes(callee.descriptor())[0].getInternalName();
            String descriptor = "()" + Type.getReturnType(callee.descriptor());
            return invoke(
                    context, new Callee(Opcodes.INVOKEINTERFACE, work, "run", descriptor), arguments.subList(1, 2));
        }
        return follow(receiver, context, callee, arguments);
    }

    /** A method that is given no row cannot matter, unless it is a lambda, which may query or make a container. */
    private static boolean matters(Callee callee, List<ValueSet> arguments) {
        return arguments.stream().anyMatch(ValueSet::isFollowed)
                || callee.name().startsWith("lambda$");
    }

    private ValueSet follow(AbstractValue receiver, Context context, Callee callee, List<ValueSet> arguments) {
        Classes.Method method = receivers.method(receiver, callee, any -> true);
        if (method != null) {
            classes.mocks.follows(
                    method.node(), receiver instanceof AbstractValue.Stable || receiver instanceof AbstractValue.Made);
        } else if (callee.opcode() == Opcodes.INVOKEVIRTUAL || callee.opcode() == Opcodes.INVOKEINTERFACE) {
            String why = "it reaches " + callee + receivers.whyUnknown(receiver, callee);
            arguments.forEach(argument -> heap.escape(argument, why));
            return ValueSet.FOREIGN;
        }
        return enter(context, callee, method, arguments);
    }

    private ValueSet enter(Context from, Callee callee, Classes.@Nullable Method method, List<ValueSet> arguments) {
        if (method == null || from.depth >= DEEPEST) {
            return unknown(callee.toString(), arguments);
        }
        Context context = from.calling(method.node());
        Context.Run last = context.lastRun;
        if (last == null
                || last.heapVersion() != heap.version()
                || !last.arguments().equals(arguments)) {
            int version = heap.version();
            String outer = heap.inside;
            heap.inside = outer != null || Bytecode.isLambda(method.node()) ? outer : callee.toString();
            last = new Context.Run(arguments, version, Flow.run(this, context, method, arguments));
            heap.inside = outer;
            context.lastRun = last;
        }
        // A method handle boxes a primitive result.
        return Type.getReturnType(callee.descriptor()).getSort() >= Type.ARRAY ? last.result() : ValueSet.FOREIGN;
    }

    /** A call of a function that the JDK makes. Given null for a comparator, it calls {@code compareTo}. */
    ValueSet apply(Context context, String caller, ValueSet function, List<ValueSet> arguments) {
        return function.flatMap(each -> {
            if (each instanceof AbstractValue.Closure closure && closure.standard()) {
                return run(closure, context, arguments);
            }
            unknown("a function given to " + caller, List.of(ValueSet.of(each)));
            return unknown("a function given to " + caller, arguments);
        });
    }

    private ValueSet run(AbstractValue.Closure closure, Context from, List<ValueSet> passed) {
        spend(1);
        List<ValueSet> arguments = Stream.concat(closure.captured().stream().map(slot -> slot.values), passed.stream())
                .toList();
        return from.depth >= DEEPEST
                ? unknown("a function nested too deeply", arguments)
                : closure.body().run(new JdkCall(this, from.calling(closure), "a comparator or collector", arguments));
    }

    ValueSet dynamic(Context context, InvokeDynamicInsnNode call, List<ValueSet> captured) {
        // A pattern switch asks only for the class.
        if (call.bsm.getOwner().equals("java/lang/runtime/SwitchBootstraps")
                && call.bsm.getName().equals("typeSwitch")) {
            return ValueSet.FOREIGN;
        }
        Handle target = Bytecode.bodyOf(call);
        if (target == null) {
            return unknown(call.bsm.getName().startsWith("makeConcat") ? "string concatenation" : call.name, captured);
        }
        String method = call.name + call.bsmArgs[0];
        boolean standard = Type.getReturnType(call.desc).getInternalName().startsWith("java/");
        int place = origin == null ? -1 : origin.places().indexOf(call);
        if (origin == null || place < 0) {
            return close(context, method, standard, new Lambda(target), captured);
        }
        // Whoever has a lambda that queries has its rows. So it is taken to capture them, and they escape if it does.
        List<ValueSet> withRows =
                Stream.concat(Stream.of(origin.result()), captured.stream()).toList();
        return close(context, method, standard, new Querying(new Lambda(target), place == 0), withRows);
    }

    ValueSet close(Context context, String method, boolean standard, AbstractValue.Body body, List<ValueSet> captured) {
        List<HeapSlot> slots = new ArrayList<>();
        for (ValueSet value : captured) {
            HeapSlot slot = context.at(slots.size()).slot();
            heap.store(slot, value);
            slots.add(slot);
        }
        return ValueSet.of(new AbstractValue.Closure(method, standard, body, slots));
    }

    static boolean isConstructor(AbstractValue function) {
        return function instanceof AbstractValue.Closure closure
                && closure.body() instanceof Lambda lambda
                && lambda.target().getTag() == Opcodes.H_NEWINVOKESPECIAL;
    }

    private record Lambda(Handle target) implements AbstractValue.Body {
        @Override
        public ValueSet run(JdkCall call) {
            List<ValueSet> arguments = new ArrayList<>();
            // An argument that was a primitive has been boxed on its way.
            call.arguments().forEach(argument -> arguments.add(argument.all().isEmpty() ? ValueSet.FOREIGN : argument));
            if (target.getTag() != Opcodes.H_NEWINVOKESPECIAL) {
                return call.calls().invoke(call.context(), Callee.of(target), arguments);
            }
            ValueSet made = call.calls().allocate(call.context(), target.getOwner());
            arguments.add(0, made);
            call.calls().invoke(call.context(), Callee.of(target), arguments);
            return made;
        }
    }

    /** A lambda with the query inside, or a reference to the query itself. Its first argument is the query's result. */
    private record Querying(Lambda lambda, boolean reference) implements AbstractValue.Body {
        @Override
        public ValueSet run(JdkCall call) {
            List<ValueSet> own = call.arguments().subList(1, call.arguments().size());
            if (!reference) {
                return lambda.run(new JdkCall(call.calls(), call.context(), call.callee(), own));
            }
            call.calls().unknown(Callee.of(lambda.target()).toString(), own);
            return call.argument(0);
        }
    }
}
