package dev.twinstar.runtime.spi.link;

import dev.twinstar.runtime.internal.link.Assumption;
import dev.twinstar.runtime.internal.link.CallLog;
import dev.twinstar.runtime.internal.link.Digests;
import dev.twinstar.runtime.internal.link.InlineMocks;
import dev.twinstar.runtime.internal.link.Weaving;
import dev.twinstar.runtime.spi.Projection;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What the build proved of the code around one call. It gives that call's demand, for as long as the proof holds. */
final class CallerProof {
    private final @Nullable CallLog log;
    private final Set<String> read;
    private final boolean required;
    private final @Nullable BooleanSupplier mocked;
    private final Map<Key, Demand> byTaken = new ConcurrentHashMap<>();
    private Demand.@Nullable Rows rows;
    private List<Assumption> assumptions = List.of();

    /** Why the proof no longer holds, if it does not. */
    private @Nullable String problem;

    /** The last demand that was taken, and the one that this call made of it. */
    private volatile Map.@Nullable Entry<Demand, Demand> last;

    private final Demand own;

    /** By value, since recursion would otherwise make a new demand at every depth. */
    private record Key(Projection projection, Demand.Rows rows, boolean required) {}

    /** See {@link Linker#demand} for the arguments. */
    CallerProof(
            MethodHandles.Lookup lookup,
            String method,
            String row,
            String columns,
            String components,
            String assumed,
            String digests,
            CallLog.Level level) {
        Class<?> caller = lookup.lookupClass();
        this.log = level == CallLog.Level.NONE ? null : new CallLog(caller, method);
        this.read = paths(components);
        this.required = level == CallLog.Level.WARNING;
        mocked = InlineMocks.check(caller, Set.of(), digests);
        problem = problem(caller, digests);
        try {
            ClassLoader loader = caller.getClassLoader();
            String[] words = row.split(" ", -1);
            rows = row.isEmpty()
                    ? null
                    : new Demand.Rows(
                            Class.forName(words[0], false, loader),
                            List.of(columns.split(",")),
                            words.length > 1 ? words[1] : "");
            assumptions = Assumption.parseAll(assumed, lookup);
        } catch (ReflectiveOperationException | LinkageError e) {
            problem = e.toString();
        }
        own = new Demand(new Projection(read), rows, log, required);
    }

    static Set<String> paths(String components) {
        return Set.of(components.isEmpty() ? new String[0] : components.split(","));
    }

    /** Why a proof that looked into these classes no longer holds; null if it does. */
    static @Nullable String problem(Class<?> caller, String digests) {
        if (Weaving.hasAgent()) {
            return "AspectJ's weaving agent may show the rows to any advice";
        }
        try {
            String change = Digests.firstChange(digests, caller.getClassLoader());
            return change == null ? null : change + ". Compile the caller again";
        } catch (ClassNotFoundException | IOException | LinkageError e) {
            return e.toString();
        }
    }

    /** For a call whose rows stay in the method. */
    @Nullable
    Demand demand(@Nullable Object[] roots) throws Throwable {
        return holds(own, roots) ? own : null;
    }

    /** For a call whose rows the method returns, so that its own caller's demand is added. */
    @Nullable
    Demand demand(@Nullable Demand taken, @Nullable Object[] roots) throws Throwable {
        Demand union = taken == null ? null : union(taken);
        return union != null && holds(union, roots) ? union : null;
    }

    @SuppressWarnings("ReferenceEquality") // a call keeps its demands
    private @Nullable Demand union(Demand taken) {
        Map.Entry<Demand, Demand> known = last;
        if (known != null && known.getKey() == taken) {
            return known.getValue();
        }
        Demand.Rows theirs = Objects.requireNonNull(taken.rows);
        if (rows != null && !rows.equals(theirs)) {
            taken.refuse(
                    "the method gives other rows, of " + rows.type().getName() + ", than the caller was compiled for");
            return null;
        }
        Demand union = byTaken.computeIfAbsent(new Key(taken.projection, theirs, taken.required), key -> {
            Set<String> both = new HashSet<>(read);
            both.addAll(key.projection.components());
            return new Demand(new Projection(Set.copyOf(both)), key.rows, log, required || key.required);
        });
        last = Map.entry(taken, union);
        return union;
    }

    private boolean holds(Demand demand, @Nullable Object[] roots) throws Throwable {
        if (problem != null) {
            demand.refuse(problem);
            return false;
        } else if (mocked != null && mocked.getAsBoolean()) {
            return false;
        }
        for (Assumption assumption : assumptions) {
            Object subject = assumption.subject(roots);
            if (!assumption.holdsOf(subject)) {
                if (demand.awaitsReport() && (subject == null || !InlineMocks.mayMock(subject.getClass()))) {
                    demand.refuse(assumption.failure(subject));
                }
                return false;
            }
        }
        return true;
    }
}
