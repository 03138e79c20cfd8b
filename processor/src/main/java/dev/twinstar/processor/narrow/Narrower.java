package dev.twinstar.processor.narrow;

import dev.twinstar.Narrowed;
import dev.twinstar.runtime.internal.link.CallLog;
import dev.twinstar.runtime.spi.link.ReturnsResultUnseen;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The pass over one compilation's classes. Names are internal ones, such as {@code app/People}. */
public final class Narrower {
    private final ClassPath path;
    private final RowCalls calls;
    private final Supplier<JdkSummaries> summaries;

    private final Map<String, byte[]> rewritten = new TreeMap<>();
    private final List<Note> notes = new ArrayList<>();
    private @Nullable Prover prover;

    /**
     * What was decided for one call.
     *
     * @param error whether it breaks what {@code @Narrowed} states
     */
    public record Note(String type, String file, int line, String text, boolean error) {}

    /** The classes that changed, and a note for each call that may give a query's rows. */
    public record Outcome(Map<String, byte[]> rewritten, List<Note> notes) {}

    private Narrower(ClassPath path, Supplier<JdkSummaries> summaries) {
        this.path = path;
        this.calls = new RowCalls(path);
        this.summaries = summaries;
    }

    /** {@code source} gives the bytes of any class that the compilation made or can see, or null. */
    public static Outcome narrow(Collection<String> compiled, Function<String, byte @Nullable []> source) {
        return narrow(compiled, source, JdkSummaries::new);
    }

    static Outcome narrow(
            Collection<String> compiled, Function<String, byte @Nullable []> source, Supplier<JdkSummaries> summaries) {
        Narrower narrower = new Narrower(new ClassPath(compiled, source), summaries);
        narrower.path.compiled().forEach(narrower::narrow);
        narrower.notes.sort(Comparator.comparing(Note::file).thenComparingInt(Note::line));
        return new Outcome(narrower.rewritten, narrower.notes);
    }

    private void narrow(String name) {
        ClassFile file = path.file(name);
        boolean required = false;
        try {
            if (file != null && !file.isSealed()) {
                required = file.mentions(Type.getDescriptor(Narrowed.class));
                if (required || file.mentions(AroundAdvice.AROUND) || calls.mayBeIn(file)) {
                    narrow(file);
                }
            }
        } catch (RuntimeException | StackOverflowError e) {
            notes.add(new Note(name, name + ".class", 0, "left as it is: " + e, required));
        }
    }

    private void narrow(ClassFile file) {
        ClassNode type = file.node();
        Rewriter rewriter = new Rewriter(file);
        List<Note> made = new ArrayList<>();
        for (MethodNode method : type.methods) {
            int before = made.size();
            for (RowCall call : calls.in(new Classes.Method(type.name, method))) {
                narrow(call, rewriter, made);
            }
            if (made.size() == before
                    && Bytecode.isAnnotated(method, Narrowed.class)
                    && !Classes.has(method.access, Opcodes.ACC_BRIDGE)) {
                List<AbstractInsnNode> code = Bytecode.code(method);
                made.add(note(
                        type,
                        code.isEmpty() ? 0 : Bytecode.line(code.get(0)),
                        method.name + " has no call that gives a query's rows",
                        true));
            }
            for (AbstractInsnNode instruction : method.instructions) {
                StepSite step = instruction instanceof MethodInsnNode call ? StepSite.at(call) : null;
                if (step != null) {
                    narrow(type, step, new RowCall.Place(method, instruction), rewriter, made);
                }
            }
            if (AroundAdvice.onlyReturnsResult(type.name, method)) {
                rewriter.annotate(method, ReturnsResultUnseen.class);
            }
        }
        if (rewriter.hasChanges()) {
            rewritten.put(type.name, rewriter.finish());
        }
        notes.addAll(made);
    }

    private void narrow(RowCall call, Rewriter rewriter, List<Note> made) {
        if (calls.ends(call).isEmpty()) {
            return;
        }
        Forecast forecast = new Forecast(call, calls, path, prover());
        Proof proof = prover().verdict(call).proof();
        if (proof != null && forecast.isWorthRewriting()) {
            rewriter.narrow(
                    call,
                    proof,
                    call.isRequired()
                            ? CallLog.Level.WARNING
                            : forecast.reachesQuery() ? CallLog.Level.INFO : CallLog.Level.NONE);
        }
        String text = forecast.note();
        // An object that is used whole, and whose origin cannot be seen, is most likely no row at all.
        boolean relevant = forecast.reachesQuery() || forecast.isWorthRewriting();
        if (text != null && relevant && Bytecode.annotations(call.source()).noneMatch("lombok/Generated"::equals)) {
            made.add(note(
                    call.caller(), Bytecode.line(call.instruction()), text, call.isRequired() && forecast.fails()));
        }
    }

    /** Decides what one step makes a shared query fetch. */
    private void narrow(ClassNode type, StepSite step, RowCall.Place place, Rewriter rewriter, List<Note> made) {
        ClassNode generated = path.node(type.nestHostClass);
        MethodNode method = generated == null ? null : StepSite.named(generated, step.query());
        QueryMethod query =
                generated == null || method == null ? null : calls.query(new Classes.Method(generated.name, method));
        if (method == null || query == null) {
            return;
        }
        String fetched;
        try {
            Proof proof = step.prove(type.name, method, query, prover());
            fetched = Forecast.listed(query.labelsFor(proof.read(), proof));
            rewriter.narrow(place, step.query(), proof);
        } catch (Unprovable e) {
            fetched = "all columns: " + e.getMessage();
        }
        made.add(note(
                type,
                Bytecode.line(place.instruction()),
                "For " + step.reader() + ", " + step.query() + " fetches " + fetched,
                false));
    }

    private static Note note(ClassNode type, int line, String text, boolean error) {
        String file = Objects.requireNonNullElse(type.sourceFile, Bytecode.simpleName(type.name) + ".class");
        return new Note(type.name, Bytecode.packageOf(type.name) + file, line, text, error);
    }

    private Prover prover() {
        if (prover == null) {
            prover = new Prover(path, calls, summaries.get());
        }
        return prover;
    }
}
