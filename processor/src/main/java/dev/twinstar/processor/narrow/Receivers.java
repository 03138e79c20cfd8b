package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.internal.link.Assumption;
import dev.twinstar.runtime.spi.Call;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What can be known of the objects that hold no rows, but that rows or functions over them are handed to. */
final class Receivers {
    private static final int LONGEST_PATH = 4;
    private static final Pattern COLLECTION = Pattern.compile(
            "java/lang/Iterable|java/util/(Collection|(Array|Linked)?List|(Hash|LinkedHash|Tree)?Set|(Array)?Deque|Queue)");
    private static final Pattern FUNCTION = Pattern.compile("Ljava/util/(Comparator|function/\\w+|stream/Collector);");

    private final Calls calls;
    private final Classes classes;
    private final Assumptions assumptions;
    private final Context statics = new Context();

    /** The heap's version at which each class's initializer was last followed. */
    private final Map<String, Integer> initialized = new HashMap<>();

    private final Set<String> initializing = new HashSet<>();

    Receivers(Calls calls, Classes classes, Assumptions assumptions) {
        this.calls = calls;
        this.classes = classes;
        this.assumptions = assumptions;
    }

    /** The method that a call on the object reaches, if that is certain or can be checked. */
    Classes.@Nullable Method method(AbstractValue receiver, Calls.Callee callee, Predicate<MethodNode> wanted) {
        return classes.pinningIfFound(() -> {
            Classes.Method certain = classes.certain(callee);
            if (certain != null) {
                return wanted.test(certain.node()) ? certain : null;
            }
            String type = receiver instanceof AbstractValue.Made made
                    ? made.type()
                    : receiver instanceof AbstractValue.Stable stable && assumptions.allows(stable)
                            ? likelyClass(stable, callee)
                            : null;
            Classes.Method method = type == null ? null : classes.onClass(type, callee);
            return type != null
                            && method != null
                            && wanted.test(method.node())
                            && !(receiver instanceof AbstractValue.Stable stable && !assume(stable, type))
                    ? method
                    : null;
        });
    }

    /** Ends the sentence that says that rows reach a method which {@link #method} did not find. */
    String whyUnknown(AbstractValue receiver, Calls.Callee callee) {
        // Advice is of no use for a library's own code, or for an interface of which it hides the class.
        boolean changeable = classes.path.compiled().contains(callee.owner())
                || (calls.heap.inside == null && !(receiver instanceof AbstractValue.Stable));
        if (!ClassFile.isPlatform(callee.owner()) && changeable) {
            return receiver instanceof AbstractValue.Stable object
                            && object.root().equals(AbstractValue.Root.STATIC)
                    ? ", on a constant that cannot be checked before the query. Keep it in a final field of the calling class"
                    : receiver instanceof AbstractValue.Stable
                            ? ", and no one class is known to have its code. Declare the object as its class"
                            : ", on an object that may change. Keep that in a final field, or in a variable that is set before the query";
        }
        boolean runsFunction = callee.descriptor().contains("Ljava/util/function/")
                && (COLLECTION.matcher(callee.owner()).matches()
                        || callee.owner().matches("java/util/(Map|stream/.*)"));
        return runsFunction
                ? ", on an object that may not be the JDK's own. Use a loop, or start from a List.copyOf"
                : ", which is not followed";
    }

    private @Nullable String likelyClass(AbstractValue.Stable object, Calls.Callee callee) {
        boolean declaredSaysMore = classes.path.withSupertypes(object.declared()).stream()
                .anyMatch(type -> type.name.equals(callee.owner()));
        return classes.path.likelyClass(declaredSaysMore ? object.declared() : callee.owner());
    }

    /** The result of a call that is given no rows. Only getters, accessors and queries of generated classes are looked into. */
    ValueSet resultOf(AbstractValue receiver, Context context, Calls.Callee callee) {
        Predicate<MethodNode> understood = node -> containerReturnedBy(node) != null
                || classCreatedBy(node) != null
                || (receiver instanceof AbstractValue.Stable && Bytecode.fieldReturnedBy(node) != null);
        Classes.Method method = assumptions.allows(receiver)
                        && Type.getReturnType(callee.descriptor()).getSort() == Type.OBJECT
                ? method(receiver, callee, understood)
                : null;
        if (method == null) {
            return ValueSet.FOREIGN;
        }
        classes.mocks.follows(method.node(), true);
        AbstractValue.Kind kind = containerReturnedBy(method.node());
        String created = classCreatedBy(method.node());
        return kind != null
                ? shared(context, kind)
                : created != null
                        ? ValueSet.of(new AbstractValue.Made(created))
                        : field(receiver, Objects.requireNonNull(Bytecode.fieldReturnedBy(method.node())));
    }

    /** What a generated query returns, if that is the runtime's own list, set or stream. */
    private static AbstractValue.@Nullable Kind containerReturnedBy(MethodNode method) {
        MethodInsnNode last = callReturnedBy(method);
        return last == null || !last.owner.equals(Type.getInternalName(Call.class))
                ? null
                : switch (last.name) {
                    case "list", "set" -> AbstractValue.Kind.COLLECTION;
                    case "stream" -> AbstractValue.Kind.STREAM;
                    default -> null;
                };
    }

    /** The class of the object, if all that the method does is to make one of its parameters and fields. */
    private static @Nullable String classCreatedBy(MethodNode method) {
        MethodInsnNode last = callReturnedBy(method);
        List<AbstractInsnNode> code = Bytecode.code(method);
        return last != null
                        && last.name.equals("<init>")
                        && !ClassFile.isPlatform(last.owner)
                        && code.get(0).getOpcode() == Opcodes.NEW
                        && code.subList(1, code.size() - 2).stream()
                                .allMatch(each -> List.of(Opcodes.DUP, Opcodes.ALOAD, Opcodes.GETFIELD)
                                        .contains(each.getOpcode()))
                ? last.owner
                : null;
    }

    /** The call that comes just before the method's only return. */
    private static @Nullable MethodInsnNode callReturnedBy(MethodNode method) {
        List<AbstractInsnNode> code = Bytecode.code(method);
        return code.size() > 1
                        && code.stream()
                                        .filter(each -> each.getOpcode() == Opcodes.ARETURN)
                                        .count()
                                == 1
                        && code.get(code.size() - 1).getOpcode() == Opcodes.ARETURN
                        && code.get(code.size() - 2) instanceof MethodInsnNode last
                ? last
                : null;
    }

    /** The object as a container of the JDK's, if it is one or can be checked to be; otherwise null. */
    @Nullable
    ValueSet asContainer(AbstractValue receiver, Context context, Calls.Callee callee, JdkSummaries jdk) {
        boolean isFinal = callee.owner().equals("java/util/Optional") || PageSummaries.isOwn(callee.owner());
        AbstractValue.Kind kind = isFinal
                ? RowShape.kindOf(callee.owner())
                : COLLECTION.matcher(callee.owner()).matches() && callee.opcode() != Opcodes.INVOKESPECIAL
                        ? AbstractValue.Kind.COLLECTION
                        : null;
        // A final class needs no check.
        return kind != null
                        && jdk.ofKind(kind, callee) != null
                        && (isFinal
                                || (receiver instanceof AbstractValue.Stable stable
                                        && assume(stable, Assumption.JDK_COLLECTION)))
                ? shared(context, kind)
                : null;
    }

    /** Whether the call is one of a real {@link Database} that only runs its argument, and gives what that gave. */
    boolean runsTransaction(AbstractValue receiver, Calls.Callee callee) {
        return callee.owner().equals(Type.getInternalName(Database.class))
                && List.of("inTransaction", "useTransaction").contains(callee.name())
                && receiver instanceof AbstractValue.Stable stable
                && assume(stable, Assumption.DATABASE);
    }

    private boolean assume(AbstractValue.Stable object, String expected) {
        if (assumptions.allows(object) && object.root().equals(AbstractValue.Root.STATIC)) {
            String field = object.path().get(0);
            int dot = field.lastIndexOf('.');
            ClassNode declarer =
                    classes.path.declarer(field.substring(0, dot).replace('.', '/'), field.substring(dot + 1));
            if (declarer == null || !Initializers.mayRunEarly(declarer, classes)) {
                return false;
            }
        }
        return assumptions.assume(object, expected);
    }

    private ValueSet shared(Context context, AbstractValue.Kind kind) {
        return calls.heap.shared(kind, context.at("shared").slot());
    }

    ValueSet field(AbstractValue owner, FieldInsnNode read) {
        String name =
                owner instanceof AbstractValue.Stable stable && stable.path().size() < LONGEST_PATH
                        ? finalField(read)
                        : null;
        return owner instanceof AbstractValue.Stable stable && name != null
                ? ValueSet.of(new AbstractValue.Stable(
                        stable.root(),
                        Stream.concat(stable.path().stream(), Stream.of(name)).toList(),
                        typeOf(read)))
                : ValueSet.FOREIGN;
    }

    /** A constant function, such as a comparator, is what its class's initializer made it, unless that has not yet run. */
    ValueSet staticField(FieldInsnNode read) {
        String name = finalField(read);
        if (name == null) {
            return ValueSet.FOREIGN;
        }
        AbstractValue.Stable stable = new AbstractValue.Stable(AbstractValue.Root.STATIC, List.of(name), typeOf(read));
        if (!FUNCTION.matcher(read.desc).matches() || !assumptions.allows(stable)) {
            return ValueSet.of(stable);
        }
        String owner = read.owner;
        MethodNode initializer = StepSite.named(Objects.requireNonNull(classes.find(owner)), "<clinit>");
        List<AbstractInsnNode> code = initializer == null ? List.of() : Bytecode.code(initializer);
        List<AbstractInsnNode> writes = code.stream()
                .filter(each -> each instanceof FieldInsnNode field
                        && field.getOpcode() == Opcodes.PUTSTATIC
                        && field.owner.equals(owner)
                        && field.name.equals(read.name))
                .toList();
        boolean assigned = writes.size() == 1
                && (initializing.isEmpty()
                        ? assume(stable, Assumption.PRESENT)
                        : code.indexOf(read) > code.indexOf(writes.get(0)));
        if (initializer == null || !assigned) {
            return ValueSet.FOREIGN;
        }
        if (!Objects.equals(initialized.get(owner), calls.heap.version()) && initializing.add(owner)) {
            initialized.put(owner, calls.heap.version());
            Flow.run(calls, statics.calling(initializer), new Classes.Method(owner, initializer), List.of());
            initializing.remove(owner);
        }
        return statics.at(writes.get(0)).slot().values;
    }

    /** Notes what an initializer puts in a static field. */
    void assignStatic(AbstractInsnNode write, ValueSet value) {
        if (!initializing.isEmpty()) {
            calls.heap.store(statics.at(write).slot(), value);
        }
    }

    /** The call looks the field up again and checks that it is final, so its class's digest is not needed. */
    private @Nullable String finalField(FieldInsnNode read) {
        FieldNode field = Type.getType(read.desc).getSort() == Type.OBJECT ? classes.path.field(read) : null;
        return field != null && Classes.has(field.access, Opcodes.ACC_FINAL)
                ? read.owner.replace('/', '.') + "." + read.name
                : null;
    }

    private static String typeOf(FieldInsnNode read) {
        return Type.getType(read.desc).getInternalName();
    }
}
