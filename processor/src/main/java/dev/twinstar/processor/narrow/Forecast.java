package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.internal.link.Assumption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/** What one call will fetch, as far as the build can see along the methods between it and the queries. */
final class Forecast {
    /** Annotations that put something around a method which sees its result. */
    private static final Pattern SEES_RESULT = Pattern.compile(
            "org/springframework/.*/(Cacheable|CachePut|Caching|Async|PostAuthorize|PostFilter)|javax/cache/annotation/CacheResult");

    private static final Pattern WRAPS_DEFAULT = Pattern.compile("dev/twinstar/(Transaction|When)");

    private final RowCall call;
    private final RowCalls calls;
    private final ClassPath path;
    private final Prover prover;

    /** All that is read on the ways to each call so far. A set for each way would grow exponentially with decorators. */
    private final Map<AbstractInsnNode, Set<String>> demanded = new HashMap<>();

    /** The columns, by the query or unseen call that they are fetched for. */
    private final Map<Object, String> fetched = new LinkedHashMap<>();

    private final Set<String> refusals = new LinkedHashSet<>();
    private final Set<String> checks = new LinkedHashSet<>();
    private final Map<AbstractInsnNode, Boolean> returning = new HashMap<>();
    private boolean worthRewriting;
    private boolean reachesQuery;
    private boolean fails;
    private boolean stopsInLayer;

    Forecast(RowCall call, RowCalls calls, ClassPath path, Prover prover) {
        this.call = call;
        this.calls = calls;
        this.path = path;
        this.prover = prover;
        reachesQuery =
                calls.ends(call).stream().anyMatch(end -> !end.targets().isEmpty() || RowCalls.isDeclaredQuery(end));
        ClassNode row = path.node(call.row());
        reachesQuery |= row != null
                && Stream.concat(
                                Bytecode.annotations(row),
                                Stream.ofNullable(row.recordComponents)
                                        .flatMap(List::stream)
                                        .flatMap(Bytecode::annotations))
                        .anyMatch(name -> name.startsWith("dev/twinstar/"));
        Prover.Verdict verdict = prover.verdict(call);
        Proof proof = verdict.proof();
        if (proof != null) {
            follow(
                    call,
                    proof,
                    proof.read(),
                    proof.returned() ? obstacle(new Classes.Method(call.caller().name, call.source())) : null);
        } else {
            // A statement that cannot be narrowed at all is the first thing to know.
            calls.queriesOf(call, call)
                    .map(QueryMethod::refusal)
                    .filter(reason -> !reason.isEmpty())
                    .forEach(this::refuse);
            if (refusals.isEmpty()) {
                refuse(verdict.reason());
            }
        }
    }

    /** Whether the demand could reach a query that then leaves something out. */
    boolean isWorthRewriting() {
        return worthRewriting;
    }

    /** False if the call's code is nowhere to be seen, and nothing says that its record comes from a query. */
    boolean reachesQuery() {
        return reachesQuery;
    }

    /** Whether it breaks what {@code @Narrowed} states. A caller that reads every column does not, nor one implementation of several. */
    boolean fails() {
        return fails || (stopsInLayer && fetched.isEmpty());
    }

    private void refuse(String reason) {
        refusals.add(reason);
        fails = true;
    }

    private void refuse(Unprovable reason) {
        refusals.add(reason.getMessage());
        fails |= !reason.allAreRead();
    }

    /** {@code obstacle} is what will probably stop the demand at run time. */
    private void follow(RowCall from, Proof proof, Set<String> added, @Nullable String obstacle) {
        boolean first = !demanded.containsKey(from.instruction());
        Set<String> union = demanded.computeIfAbsent(from.instruction(), key -> new TreeSet<>());
        if (!union.addAll(added) && !first) {
            return;
        }
        Set<String> read = Collections.unmodifiableSet(union);
        proof.assumptions()
                .forEach((object, expected) ->
                        checks.add(describe(object, expected, from.places().get(proof.anchor()))));
        if (from.targets().isEmpty()) {
            checks.add("the class behind " + from.callee()
                    + ", which cannot be seen from here, leads to a query that needs no more");
            arrive(
                    from.instruction(),
                    obstacle,
                    listed(read.stream()
                            .filter(column -> proof.row().name() != null
                                    && proof.row().columns().contains(column))));
        }
        for (Classes.Method target : from.targets()) {
            // A class's call of its own method does not pass its proxy.
            boolean own = from.callee().owner().equals(from.caller().name)
                    && !Classes.has(from.caller().access, Opcodes.ACC_INTERFACE);
            String stop = own
                    ? obstacle
                    : Stream.of(from.declaration(), target)
                            .map(this::obstacle)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(obstacle);
            QueryMethod query = calls.query(target);
            if (query == null) {
                followLayer(target, read, stop);
            } else if (query.row().isEmpty() || call.agreesWith(query.row())) {
                if (mayBeProxied(from.declaration())) {
                    checks.add("nothing around " + from.callee() + " sees its result");
                }
                arriveAt(query, read, proof, stop);
            }
        }
    }

    private void arriveAt(QueryMethod query, Set<String> read, Proof proof, @Nullable String obstacle) {
        try {
            arrive(query, obstacle, listed(query.labelsFor(read, proof)));
        } catch (Unprovable e) {
            refuse(e);
        }
    }

    private void arrive(Object end, @Nullable String obstacle, String columns) {
        worthRewriting = true;
        if (obstacle == null) {
            fetched.put(end, columns);
        } else {
            refuse(obstacle);
        }
    }

    private void followLayer(Classes.Method layer, Set<String> read, @Nullable String obstacle) {
        String name = Bytecode.simpleName(layer.owner()) + "." + layer.node().name;
        List<RowCall> inner = calls.in(layer).stream()
                .filter(each -> call.agreesWith(each.row()) && !calls.ends(each).isEmpty())
                .toList();
        boolean passes = false;
        List<RowCall> unproven = new ArrayList<>();
        for (RowCall each : inner) {
            Proof proof = prover.verdict(each).proof();
            if (proof == null) {
                unproven.add(each);
            } else if (proof.returned() && !takesDemands(layer)) {
                refuse(name + " was compiled without narrowing, or leads to no statement that can be narrowed");
            } else if (proof.returned()) {
                passes = true;
                if (!Classes.has(layer.node().access, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) {
                    checks.add("nothing around " + name + " sees its result");
                }
                Set<String> both = new TreeSet<>(read);
                both.addAll(proof.read());
                follow(each, proof, both, obstacle);
            }
        }
        for (RowCall each : unproven) {
            // A method that passes the demand to one query may run another for itself, which is no concern of its
            // caller's.
            if (!passes || returning.computeIfAbsent(each.instruction(), key -> prover.returnsRows(each))) {
                Unprovable reason = prover.verdict(each).reason();
                refusals.add("in " + name + ", " + reason.getMessage());
                stopsInLayer |= !reason.allAreRead();
                fails |= passes && !reason.allAreRead();
            }
        }
    }

    private boolean takesDemands(Classes.Method layer) {
        ClassFile file = Objects.requireNonNull(path.file(layer.owner()));
        return file.isSealed()
                ? file.takesDemands(layer.node())
                : path.compiled().contains(layer.owner());
    }

    private @Nullable String obstacle(Classes.Method method) {
        MethodNode node = method.node();
        if (Classes.has(node.access, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) {
            return null;
        }
        ClassNode type = Objects.requireNonNull(path.node(method.owner()));
        boolean isDefault = Classes.has(type.access, Opcodes.ACC_INTERFACE) && node.instructions.size() > 0;
        return Stream.concat(Bytecode.annotations(node), Bytecode.annotations(type))
                .filter(name -> SEES_RESULT.matcher(name).matches()
                        || (isDefault && WRAPS_DEFAULT.matcher(name).matches()))
                .findFirst()
                .map(name -> Bytecode.simpleName(type.name) + "." + node.name + " is @" + Bytecode.simpleName(name)
                        + ", so in its bean other code sees the result")
                .orElse(null);
    }

    private boolean mayBeProxied(Classes.Method query) {
        return Stream.concat(
                        Bytecode.annotations(query.node()),
                        Bytecode.annotations(Objects.requireNonNull(path.node(query.owner()))))
                .anyMatch(name -> name.startsWith("org/springframework/"));
    }

    private static String describe(AbstractValue.Stable object, String expected, RowCall.Place anchor) {
        String field =
                object.path().isEmpty() ? null : object.path().get(object.path().size() - 1);
        LocalVariableNode variable =
                Bytecode.variable(anchor.method(), object.root().variable(), anchor.instruction());
        String subject = field != null
                ? field.substring(field.lastIndexOf('.') + 1)
                : variable != null
                        ? variable.name
                        : object.declared().isEmpty() ? "a variable" : "the " + Bytecode.simpleName(object.declared());
        return subject
                + switch (expected) {
                    case Assumption.JDK_COLLECTION -> " is one of the JDK's collections";
                    case Assumption.DATABASE -> " is a Database that Twinstar made";
                    case Assumption.PRESENT -> " is set";
                    default -> " has the class " + Bytecode.simpleName(expected);
                };
    }

    static String listed(Stream<String> names) {
        String joined = names.collect(Collectors.joining(", "));
        return joined.isEmpty() ? "no column" : joined;
    }

    /** The note for the report; null if the call gives no query's rows after all. */
    @Nullable
    String note() {
        Proof proof = prover.verdict(call).proof();
        String reasons = String.join("; or ", refusals);
        if (fetched.isEmpty()) {
            return refusals.isEmpty() ? null : call.callee() + " fetches all columns: " + reasons;
        }
        String columns = String.join("; or ", new LinkedHashSet<>(fetched.values()));
        return call.callee() + " fetches "
                + (proof != null && proof.returned()
                        ? "what each caller of " + call.source().name + " reads"
                                + (columns.endsWith("no column") ? "" : ", and " + columns)
                        : columns)
                + (refusals.isEmpty() ? "" : "; or all columns: " + reasons)
                + (checks.isEmpty() ? "" : ". Checked at run time: " + String.join("; ", checks));
    }
}
