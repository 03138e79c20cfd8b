package dev.twinstar.processor.narrow;

import dev.twinstar.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the calls that may give a query's rows. Nothing here has to be right for the law to hold: the query itself checks
 * the row type of a demand, and a demand that reaches no query has no effect.
 */
final class RowCalls {
    private final ClassPath path;
    private final Map<ClassNode, Map<MethodNode, List<RowCall>>> byMethod = new HashMap<>();
    private final Map<MethodNode, Optional<QueryMethod>> queries = new HashMap<>();

    private final Map<AbstractInsnNode, List<RowCall>> endsByCall = new HashMap<>();

    private @Nullable RowClasses rowClasses;

    RowCalls(ClassPath path) {
        this.path = path;
    }

    /** Tells from the constant pool alone whether the class is worth parsing. */
    boolean mayBeIn(ClassFile file) {
        return file.calledMethods().stream()
                .anyMatch(callee -> callee.owner().equals(StepSite.READS) || mayGiveRows(callee));
    }

    RowClasses rowClasses() {
        if (rowClasses == null) {
            rowClasses = new RowClasses(path);
        }
        return rowClasses;
    }

    private boolean mayBeRow(String name) {
        ClassFile file = path.file(name);
        return file != null && (file.isRecord() || rowClasses().contains(name));
    }

    /** Whether the method returns an object, and is not the JDK's, a page's or Twinstar's. Twinstar's base interfaces count as users'. */
    static boolean returnsUsersObject(Calls.Callee callee, ClassPath path) {
        return Type.getReturnType(callee.descriptor()).getSort() == Type.OBJECT
                && !ClassFile.isPlatform(callee.owner())
                && RowShape.kindOf(callee.owner()) == null
                && (!callee.owner().startsWith("dev/twinstar/runtime/") || declaresQueries(path.file(callee.owner())));
    }

    private static boolean declaresQueries(@Nullable ClassFile file) {
        return file != null && file.mentions(Type.getDescriptor(Query.class));
    }

    private boolean mayGiveRows(Calls.Callee callee) {
        if (!returnsUsersObject(callee, path)) {
            return false;
        }
        String name = Type.getReturnType(callee.descriptor()).getInternalName();
        ClassFile file = path.file(name);
        return file == null
                ? RowShape.kindOf(name) != null
                        || name.equals("java/util/Set")
                        || name.equals("java/lang/Object")
                        || name.equals("java/lang/Record")
                : Classes.has(file.reader().getAccess(), Opcodes.ACC_INTERFACE)
                        || mayBeRow(name)
                        || rowClasses().hasBelow(name);
    }

    /** The calls in a method and its lambdas. */
    List<RowCall> in(Classes.Method method) {
        return in(Objects.requireNonNull(path.node(method.owner()))).getOrDefault(method.node(), List.of());
    }

    /** A generated class has none, since it calls its own queries only for plans, which narrow by other means. */
    Map<MethodNode, List<RowCall>> in(ClassNode type) {
        return byMethod.computeIfAbsent(type, key -> QueryMethod.isGenerated(type) ? Map.of() : find(type));
    }

    private Map<MethodNode, List<RowCall>> find(ClassNode type) {
        Map<String, List<RowCall.Place>> makers = new HashMap<>();
        List<RowCall.Place> all = new ArrayList<>();
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                String lambda = lambdaMadeBy(instruction);
                if (lambda != null && !method.name.equals("$deserializeLambda$")) {
                    makers.computeIfAbsent(lambda, key -> new ArrayList<>())
                            .add(new RowCall.Place(method, instruction));
                } else if (callee(instruction) != null && !Classes.has(method.access, Opcodes.ACC_BRIDGE)) {
                    all.add(new RowCall.Place(method, instruction));
                }
            }
        }
        Map<MethodNode, List<RowCall>> found = new LinkedHashMap<>();
        for (RowCall.Place place : all) {
            RowCall call = at(type, place, makers);
            if (call != null) {
                found.computeIfAbsent(call.source(), key -> new ArrayList<>()).add(call);
            }
        }
        return found;
    }

    private static @Nullable String lambdaMadeBy(AbstractInsnNode instruction) {
        return instruction instanceof InvokeDynamicInsnNode call
                        && call.bsmArgs.length > 1
                        && call.bsmArgs[1] instanceof Handle body
                        && body.getName().startsWith("lambda$")
                ? body.getName()
                : null;
    }

    private static Calls.@Nullable Callee callee(AbstractInsnNode instruction) {
        Handle body = Bytecode.bodyOf(instruction);
        return body != null
                ? Calls.Callee.of(body)
                : instruction instanceof MethodInsnNode call ? Calls.Callee.of(call) : null;
    }

    /** A place, and then where each lambda around it is first made. */
    private static List<RowCall.Place> outwards(RowCall.Place first, Map<String, List<RowCall.Place>> makers) {
        List<RowCall.Place> places = new ArrayList<>(List.of(first));
        List<RowCall.Place> made = makers.get(first.method().name);
        while (made != null && !places.contains(made.get(0))) {
            places.add(made.get(0));
            made = makers.get(made.get(0).method().name);
        }
        return places;
    }

    /**
     * Whether a lambda can be made to capture a demand. A serializable one cannot, nor one that javac makes in several places,
     * as it does in a {@code finally} or for a field of a class with several constructors.
     */
    private static boolean canCapture(RowCall.Place making, Map<String, List<RowCall.Place>> makers) {
        return Bytecode.bodyOf(making.instruction()) != null
                && makers.getOrDefault(lambdaMadeBy(making.instruction()), List.of())
                                .size()
                        == 1;
    }

    private @Nullable RowCall at(ClassNode type, RowCall.Place place, Map<String, List<RowCall.Place>> makers) {
        Calls.Callee callee = Objects.requireNonNull(callee(place.instruction()));
        Classes.Method declaration = mayGiveRows(callee) ? path.declaration(callee) : null;
        if (declaration == null) {
            return null;
        }
        GenericType receiver = GenericType.raw(callee.owner());
        GenericType row = element(receiver.resultOf(declaration, path));
        if (row.variable() && callee.opcode() != Opcodes.INVOKESTATIC) {
            receiver = Objects.requireNonNullElse(receiverType(type, place, callee), receiver);
            row = element(receiver.resultOf(declaration, path));
        }
        if (!row.variable() && !mayBeRow(row.name())) {
            return null;
        }
        String owner = path.withSupertypes(receiver.name()).contains(path.node(callee.owner()))
                ? receiver.name()
                : callee.owner();
        boolean erasesContainer = GenericType.returnedBy(declaration.node()).variable()
                && !row.equals(receiver.resultOf(declaration, path));
        List<RowCall.Place> places = outwards(place, makers);
        return new RowCall(
                type,
                places.stream()
                        .takeWhile(each -> each.equals(place) || canCapture(each, makers))
                        .toList(),
                places.get(places.size() - 1).method(),
                callee,
                declaration,
                row.variable() ? null : row.name(),
                erasesContainer,
                targets(owner, callee));
    }

    /** A {@code Set} cannot be narrowed, but its calls belong in the report. */
    private static GenericType element(GenericType result) {
        return result.name().equals("java/util/Set") && result.arguments().size() == 1
                ? result.arguments().get(0)
                : result.element();
    }

    /** The declared type of the field, parameter or local variable that the receiver comes from. */
    private @Nullable GenericType receiverType(ClassNode type, RowCall.Place place, Calls.Callee callee) {
        MethodNode method = place.method();
        int depth = place.instruction() instanceof InvokeDynamicInsnNode reference
                ? Type.getArgumentCount(reference.desc)
                : Type.getArgumentCount(callee.descriptor()) + 1;
        AbstractInsnNode source = place.instruction();
        // javac checks a method reference's receiver for null on a copy.
        do {
            Frame<SourceValue> frame =
                    depth == 0 ? null : Bytecode.sourcesAt(new Classes.Method(type.name, method), source);
            Set<AbstractInsnNode> sources =
                    frame == null ? Set.of() : frame.getStack(frame.getStackSize() - depth).insns;
            if (sources.size() != 1) {
                return null;
            }
            source = sources.iterator().next();
            depth = 1;
        } while (source.getOpcode() == Opcodes.DUP);
        if (source instanceof FieldInsnNode read) {
            FieldNode field = path.field(read);
            return field == null ? null : GenericType.parse(Objects.requireNonNullElse(field.signature, field.desc));
        }
        return source instanceof VarInsnNode load ? variableType(method, load) : null;
    }

    private static @Nullable GenericType variableType(MethodNode method, VarInsnNode load) {
        List<GenericType> parameters = GenericType.parametersOf(method);
        Type[] erased = Type.getArgumentTypes(method.desc);
        for (int i = 0, slot = Classes.has(method.access, Opcodes.ACC_STATIC) ? 0 : 1;
                i < parameters.size();
                slot += erased[i++].getSize()) {
            if (slot == load.var) {
                return parameters.get(i);
            }
        }
        LocalVariableNode local = Bytecode.variable(method, load.var, load);
        return local == null ? null : GenericType.parse(Objects.requireNonNullElse(local.signature, local.desc));
    }

    private List<Classes.Method> targets(String owner, Calls.Callee callee) {
        Classes classes = new Classes(path, "");
        Classes.Method certain = classes.certain(callee);
        Stream<Classes.@Nullable Method> reached = certain != null
                ? Stream.of(certain)
                : path.implementations(owner).stream().map(type -> classes.onClass(type, callee));
        List<Classes.Method> found = reached.filter(Objects::nonNull)
                .map(this::behindForwarding)
                .distinct()
                .toList();
        Classes.Method declared = path.declaration(callee);
        return found.isEmpty()
                        && declared != null
                        && declared.node().instructions.size() > 0
                ? List.of(declared)
                : found;
    }

    /** Looks through a bridge, and through what a generated class puts around a default method. */
    private Classes.Method behindForwarding(Classes.Method method) {
        ClassNode type = Objects.requireNonNull(path.node(method.owner()));
        Classes.Method real = new Classes.Method(type.name, Classes.behindBridge(type, method.node()));
        for (AbstractInsnNode each : real.node().instructions) {
            // javac gives a public class such a bridge for each public method of a superclass that is not public.
            if (Classes.has(real.node().access, Opcodes.ACC_BRIDGE)
                    && each instanceof MethodInsnNode call
                    && call.getOpcode() == Opcodes.INVOKESPECIAL
                    && call.desc.equals(real.node().desc)) {
                return Objects.requireNonNullElse(path.declaration(Calls.Callee.of(call)), real);
            }
        }
        if (query(real) != null || !QueryMethod.isGenerated(type) || type.interfaces.isEmpty()) {
            return real;
        }
        return Objects.requireNonNullElse(
                path.declaration(new Calls.Callee(
                        Opcodes.INVOKEINTERFACE, type.interfaces.get(0), real.node().name, real.node().desc)),
                real);
    }

    /** Null unless the method is a generated query that returns records or classes. */
    @Nullable
    QueryMethod query(Classes.Method method) {
        return queries.computeIfAbsent(
                        method.node(),
                        key -> Optional.ofNullable(
                                QueryMethod.of(Objects.requireNonNull(path.node(method.owner())), key)))
                .orElse(null);
    }

    /** The calls at which the search for a query ends: those of queries, and those whose code is nowhere to be seen. */
    List<RowCall> ends(RowCall call) {
        return endsByCall.computeIfAbsent(call.instruction(), key -> {
            List<RowCall> ends = new ArrayList<>();
            addEnds(call, call, new HashSet<>(), ends);
            return ends;
        });
    }

    private void addEnds(RowCall first, RowCall call, Set<MethodNode> seen, List<RowCall> ends) {
        if (call.targets().isEmpty()
                ? call.row() != null || isDeclaredQuery(call)
                : queriesOf(call, first).findAny().isPresent()) {
            ends.add(call);
        }
        for (Classes.Method target : call.targets()) {
            if (seen.add(target.node())) {
                in(target).stream()
                        .filter(inner -> first.agreesWith(inner.row()))
                        .forEach(inner -> addEnds(first, inner, seen, ends));
            }
        }
    }

    static boolean isDeclaredQuery(RowCall call) {
        return Bytecode.isAnnotated(call.declaration().node(), Query.class);
    }

    /** The queries that {@code call} reaches at once, and whose rows may be those of {@code first}. */
    Stream<QueryMethod> queriesOf(RowCall call, RowCall first) {
        return call.targets().stream()
                .map(this::query)
                .filter(query -> query != null && (query.row().isEmpty() || first.agreesWith(query.row())));
    }
}
