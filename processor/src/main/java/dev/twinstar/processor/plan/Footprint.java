package dev.twinstar.processor.plan;

import dev.twinstar.processor.model.StatementFacts;
import dev.twinstar.processor.model.TableAccess;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a call is known to do to tables, and the inputs that it may share with the calls around it.
 *
 * @param reads the tables read, other than through those inputs
 * @param writes the tables written, each with the name of a method that writes it
 * @param writesMore whether it may write tables that are not known
 */
record Footprint(Set<String> reads, Map<String, String> writes, boolean writesMore, Map<String, Use> uses) {
    static final Footprint NONE = new Footprint(Set.of(), Map.of(), false, Map.of());

    /** Of Java code, which may write anything. */
    static final Footprint UNSEEN = new Footprint(Set.of(), Map.of(), true, Map.of());

    enum Sharing {
        /** Evaluated here unless it has been already. */
        SHARED,
        /** Needed only by an independent input, and so only the first time. */
        ONCE,
        INDEPENDENT
    }

    record Write(String method, String table) {}

    /**
     * The uses of one input.
     *
     * @param before a write to a table that it reads, before its last use
     * @param after such a write after its first use
     * @param held whether it may be waited for inside a transaction
     */
    record Use(
            TableAccess tables,
            Sharing sharing,
            @Nullable Write before,
            @Nullable Write after,
            boolean held,
            boolean repeated) {
        Use with(Sharing other) {
            return new Use(tables, other, before, after, held, repeated);
        }

        private Use around(@Nullable Write earlier, @Nullable Write later) {
            return new Use(
                    tables, sharing, before != null ? before : earlier, after != null ? after : later, held, repeated);
        }

        private Use and(Use other) {
            Sharing either = sharing == Sharing.ONCE ? other.sharing : sharing;
            return new Use(tables, either, before, after, held || other.held, true).around(other.before, other.after);
        }
    }

    static Footprint of(String method, StatementFacts statement) {
        TableAccess access = statement.access().get();
        Map<String, String> writes = new TreeMap<>();
        access.writes().forEach(table -> writes.put(table, method));
        // An UPDATE or DELETE reads its table to find the rows that it writes, which is no use of other calls' rows.
        Set<String> reads = new HashSet<>(access.reads());
        reads.removeAll(access.changed());
        return new Footprint(reads, writes, statement.writes() && !access.complete(), Map.of());
    }

    /** A write of its own to one of the tables, if there is one. */
    @Nullable
    Write writeTo(Collection<String> tables) {
        return tables.stream()
                .filter(writes::containsKey)
                .sorted()
                .map(table -> new Write(Objects.requireNonNull(writes.get(table)), table))
                .findFirst()
                .orElse(null);
    }

    Footprint then(Footprint next) {
        Footprint earlier = withWritesOfInputs(input -> !next.uses.containsKey(input));
        Footprint later = next.withWritesOfInputs(input -> !uses.containsKey(input));
        return mapUses(use -> use.around(null, later.writeTo(use.tables().reads())))
                .beside(next.mapUses(
                        use -> use.around(earlier.writeTo(use.tables().reads()), null)));
    }

    /** An independent write, or an input's handler, writes when the input is first used. */
    private Footprint withWritesOfInputs(Predicate<String> counted) {
        Map<String, String> all = new TreeMap<>(writes);
        uses.forEach((input, use) -> {
            if (counted.test(input)) {
                use.tables().writes().forEach(table -> all.putIfAbsent(table, input));
            }
        });
        return new Footprint(reads, all, writesMore, uses);
    }

    Footprint beside(Footprint other) {
        Set<String> allReads = new HashSet<>(reads);
        allReads.addAll(other.reads);
        Map<String, String> allWrites = new TreeMap<>(other.writes);
        allWrites.putAll(writes);
        Map<String, Use> allUses = new TreeMap<>(uses);
        other.uses.forEach((name, use) -> allUses.merge(name, use, Use::and));
        return new Footprint(allReads, allWrites, writesMore || other.writesMore, allUses);
    }

    /** As seen from outside a step that shares nothing but independent inputs. */
    Footprint afresh() {
        Set<String> allReads = new HashSet<>(reads);
        Map<String, Use> kept = new TreeMap<>(uses);
        kept.values().removeIf(use -> use.sharing() != Sharing.INDEPENDENT);
        uses.forEach((name, use) ->
                allReads.addAll(kept.containsKey(name) ? Set.of() : use.tables().reads()));
        return new Footprint(allReads, writes, writesMore, kept);
    }

    /** As seen from outside a call that alone can use some of its inputs. */
    Footprint keepingToItself(Predicate<String> own) {
        Set<String> allReads = new HashSet<>(reads);
        Map<String, Use> kept = new TreeMap<>(uses);
        kept.keySet().removeIf(own);
        uses.forEach(
                (name, use) -> allReads.addAll(own.test(name) ? use.tables().reads() : Set.of()));
        return new Footprint(allReads, withWritesOfInputs(own).writes, writesMore, kept);
    }

    Footprint renamingInputs(UnaryOperator<String> rename) {
        Map<String, Use> renamed = new TreeMap<>();
        uses.forEach((name, use) -> renamed.put(rename.apply(name), use));
        return new Footprint(reads, writes, writesMore, renamed);
    }

    Footprint inTransaction() {
        return mapUses(use -> new Use(use.tables(), use.sharing(), use.before(), use.after(), true, use.repeated()));
    }

    /** The same call as an input: what it does to tables happens once for all who use it. */
    Footprint asInput(String name, boolean independent, boolean complete) {
        Map<String, Use> all = new TreeMap<>(
                mapUses(use -> independent && use.sharing() == Sharing.SHARED ? use.with(Sharing.ONCE) : use).uses);
        TableAccess tables = new TableAccess(reads, writes.keySet(), writes.keySet(), complete);
        all.put(name, new Use(tables, independent ? Sharing.INDEPENDENT : Sharing.SHARED, null, null, false, false));
        return new Footprint(Set.of(), Map.of(), writesMore, all);
    }

    /** Whether one would hold a connection while it waited for an input that the other needs a connection for. */
    boolean mayBlock(Footprint other) {
        return holdsFor(other) || other.holdsFor(this);
    }

    /** Arguments that are written differently may yet be the same at run time, so only the methods are compared. */
    private boolean holdsFor(Footprint other) {
        return uses.entrySet().stream()
                .filter(use -> use.getValue().held())
                .map(use -> methodOf(use.getKey()))
                .anyMatch(method ->
                        other.uses.keySet().stream().map(Footprint::methodOf).anyMatch(method::equals));
    }

    private static String methodOf(String input) {
        return input.split("[( ]", 2)[0];
    }

    private Footprint mapUses(UnaryOperator<Use> change) {
        Map<String, Use> changed = new TreeMap<>(uses);
        changed.replaceAll((name, use) -> change.apply(use));
        return new Footprint(reads, writes, writesMore, changed);
    }
}
