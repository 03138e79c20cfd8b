package dev.twinstar.processor.narrow;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Looks for the best proof: it analyses the code again while following more, and then drops what did not help. */
final class Prover {
    private static final int MOST_HOLDERS = 4;
    private static final int MOST_ASSUMPTIONS = 24;

    private final ClassPath path;
    private final JdkSummaries jdk;
    private final RowCalls rowCalls;
    private final Map<AbstractInsnNode, Verdict> verdicts = new HashMap<>();

    /** One analysis of some code. It throws {@link Unprovable} if all columns are needed. */
    interface Analysis {
        /** Whether the rows are returned. */
        boolean follow(ValueSet rows, Calls calls);
    }

    /** A proof, if there is one, and why no more columns can be left out. */
    record Verdict(@Nullable Proof proof, Unprovable reason) {

        boolean isBetterThan(Verdict other) {
            return proof != null && (other.proof == null || proof.columnsRead() < other.proof.columnsRead());
        }

        boolean couldBeBetter() {
            return !reason.allAreRead();
        }
    }

    /** What is to be proved, and of which code. */
    record Task(
            String caller,
            RowType row,
            AbstractValue.@Nullable Kind kind,
            int anchor,
            boolean step,
            Analysis analysis) {}

    Prover(ClassPath path, RowCalls rowCalls, JdkSummaries jdk) {
        this.rowCalls = rowCalls;
        this.path = path;
        this.jdk = jdk;
    }

    Verdict verdict(RowCall call) {
        return verdicts.computeIfAbsent(call.instruction(), key -> prove(call, RowType.of(call, rowCalls, path)));
    }

    /** A lambda is first taken alone, which holds wherever it goes, and then with each method around it. */
    private Verdict prove(RowCall call, RowType row) {
        try {
            SiteAnalysis.requireRewritable(call, path);
        } catch (Unprovable e) {
            return new Verdict(null, e);
        }
        Verdict best = null;
        for (int anchor = 0; anchor < call.places().size() && (best == null || best.couldBeBetter()); anchor++) {
            Verdict next = withAssumptions(task(call, row, anchor));
            // That a lambda returns its rows is no reason in itself. What becomes of them afterwards is.
            boolean saysMore = best != null
                    && best.proof() == null
                    && best.reason().getMessage().equals(Returns.FROM_LAMBDA);
            best = best == null || next.isBetterThan(best) || saysMore ? next : best;
        }
        return Objects.requireNonNull(best);
    }

    private static Task task(RowCall call, RowType row, int anchor) {
        AbstractValue.Kind kind =
                RowShape.kindOf(Type.getReturnType(call.callee().descriptor()).getInternalName());
        return new Task(call.caller().name, row, kind, anchor, false, new SiteAnalysis(call, anchor));
    }

    /** Whether the method is seen to return the rows of a call that has no proof. */
    boolean returnsRows(RowCall call) {
        Task task = task(call, RowType.of(call, rowCalls, path), call.places().size() - 1);
        // With a column that nothing reads, the analysis goes on after the rows have escaped.
        Calls calls = new Calls(new Classes(path, task.caller()), jdk, new Assumptions(null), Set.of(), List.of(""));
        try {
            return task.analysis().follow(rows(task, calls), calls);
        } catch (Unprovable e) {
            return false;
        }
    }

    private Verdict withAssumptions(Task task) {
        Verdict plain = proveWithoutChecks(task);
        if (!plain.couldBeBetter()) {
            return plain;
        }
        Verdict best = withHolders(task, any -> true);
        if (!best.isBetterThan(plain)) {
            return plain.proof() == null ? best : plain;
        }
        // Each assumption is a check that can fail, so only those stay that save a column.
        Set<AbstractValue.Stable> made =
                Objects.requireNonNull(best.proof()).assumptions().keySet();
        for (AbstractValue.Stable doubted :
                made.stream().limit(MOST_ASSUMPTIONS).toList()) {
            Set<AbstractValue.Stable> kept =
                    Objects.requireNonNull(best.proof()).assumptions().keySet();
            Verdict without = kept.contains(doubted)
                    ? withHolders(
                            task,
                            object -> !object.equals(doubted) && (kept.contains(object) || !made.contains(object)))
                    : best;
            best = best.isBetterThan(without) ? best : without;
        }
        return best;
    }

    Verdict proveWithoutChecks(Task task) {
        return withHolders(task, null);
    }

    /** {@code allowed} tells of which objects something may be assumed; null allows none. */
    private Verdict withHolders(Task task, @Nullable Predicate<AbstractValue.Stable> allowed) {
        Set<String> holders = new HashSet<>();
        Verdict best = null;
        for (int round = 0; round <= MOST_HOLDERS; round++) {
            Assumptions assumptions = new Assumptions(allowed);
            Calls calls = new Calls(
                    new Classes(path, task.caller()),
                    jdk,
                    assumptions,
                    Set.copyOf(holders),
                    task.row().columns());
            Verdict next = attempt(task, calls, assumptions);
            best = best == null || best.proof() == null || next.isBetterThan(best) ? next : best;
            if (!best.couldBeBetter() || !holders.addAll(calls.unfollowedHolders)) {
                break;
            }
        }
        return Objects.requireNonNull(best);
    }

    private static Verdict attempt(Task task, Calls calls, Assumptions assumptions) {
        Heap heap = calls.heap;
        List<String> columns = task.row().columns();
        try {
            ValueSet rows = rows(task, calls);
            if (heap.read().containsAll(columns)) {
                throw new Unprovable("the row's constructor, setters or finalizer use them");
            }
            boolean returned = task.analysis().follow(rows, calls);
            if (heap.read().containsAll(columns)) {
                throw Unprovable.allRead(heap.lastEscape());
            } else if (task.row().name() == null && !returned) {
                throw new Unprovable(
                        "its row type is a type variable here. Call it through a type that names the row's class");
            }
            return new Verdict(
                    new Proof(
                            task.row(),
                            new TreeSet<>(heap.read()),
                            task.anchor(),
                            returned,
                            heap.lastEscape(),
                            assumptions.made(),
                            calls.classes.digests(),
                            calls.classes.mocks.couldBeMissed(task.step())),
                    Unprovable.allRead(heap.lastEscape()));
        } catch (Unprovable e) {
            return new Verdict(null, e);
        }
    }

    private static ValueSet rows(Task task, Calls calls) {
        String name = task.row().name();
        if (name == null) {
            return RowShape.held(task.kind(), AbstractValue.Opaque.ROW, calls.heap);
        } else if (task.row().columns().isEmpty()) {
            throw new Unprovable(
                    "no query for " + Bytecode.simpleName(name) + " that can be narrowed is seen from here");
        }
        RowShape shape = RowShape.of(task.row(), name, "", calls.classes, calls.heap);
        shape.nestedContainers().forEach(slot -> slot.partOfRow = true);
        return RowShape.held(task.kind(), new AbstractValue.Row(shape), calls.heap);
    }
}
