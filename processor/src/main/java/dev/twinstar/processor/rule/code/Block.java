package dev.twinstar.processor.rule.code;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.rule.parse.Origin;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.Operand;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.spi.rule.DecimalText;
import dev.twinstar.runtime.spi.rule.Inferred;
import dev.twinstar.runtime.spi.rule.RuleRun;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** One Java block of a rule's method as it is being written, and the locals that hold variables in it. */
public final class Block {

    public final Names names;
    private final Body body;
    private final Map<Variable, Local> locals;
    private final String run;

    /** The statement that skips the current row. */
    private final String skip;

    /** The variables whose values a {@code catch} around this block reports. */
    private final Set<Variable> noted = new HashSet<>();

    /** Whether this is the body of a loop, and no {@code try} has begun in it. */
    private boolean loopBody;

    /** The code of the whole method, which its blocks share. */
    private static final class Body {
        CodeBlock.Builder code;

        /** How often a predicate has been entered. */
        int entries;

        /** The predicate that the next line comes from. */
        @Nullable
        Origin origin;

        /** The predicate in the last comment. */
        @Nullable
        Origin quoted;

        /** Whether loops end as soon as the result is full. */
        boolean limited;

        /** Null on Spark. */
        @Nullable
        FailureWriter failures;

        Body(CodeBlock.Builder code) {
            this.code = code;
        }
    }

    /** {@code type} is null if only the Java compiler knows it. */
    public record Local(CodeBlock code, @Nullable TypeMirror type, boolean neverNull) {
        boolean isPrimitive() {
            return type != null && type.getKind().isPrimitive();
        }
    }

    /** {@code run} is the local that holds the {@link RuleRun}. */
    public Block(CodeBlock.Builder code, Names names, String run) {
        this(new Body(code), names, new HashMap<>(), run, "");
    }

    private Block(Body body, Names names, Map<Variable, Local> locals, String run, String skip) {
        this.body = body;
        this.names = names;
        this.locals = locals;
        this.run = run;
        this.skip = skip;
    }

    public String run() {
        return run;
    }

    /** This block, for the code of another rule, which has its own {@link RuleRun}. */
    public Block in(String otherRun) {
        return new Block(new Body(body.code), names, locals, otherRun, skip);
    }

    /** Writes a block inside this one, after a line that ends in a brace. */
    public void nest(CodeBlock opening, String skipping, String closing, Consumer<Block> contents) {
        line("$L", opening);
        body.code.indent();
        Block inner = new Block(body, names.copy(), new HashMap<>(locals), run, skipping);
        // A lambda may run when the blocks around it have ended.
        if (!opening.toString().endsWith("-> {")) {
            inner.noted.addAll(noted);
        }
        contents.accept(inner);
        body.code.unindent().add("$L\n", closing);
    }

    /** Writes a lambda that runs on Spark's executors, and so has a {@link RuleRun} of its own. */
    public void remote(CodeBlock opening, String ownRun, Consumer<Block> contents) {
        nest(
                opening,
                "return",
                "});",
                inner -> contents.accept(new Block(body, inner.names, inner.locals, ownRun, inner.skip)));
    }

    public void loop(CodeBlock header, Consumer<Block> contents) {
        nest(CodeBlock.of("for ($L) {", header), "continue", "}", inner -> {
            if (body.limited) {
                body.code.add("if ($N.isFull()) break;\n", run);
            }
            inner.loopBody = true;
            contents.accept(inner);
        });
    }

    /** Makes all loops that follow end once the result has so many rows. */
    public void limit(Origin origin, Expression count) {
        enter(origin);
        line("$N.limit($L);", run, java(count));
        leave();
        body.limited = true;
    }

    public void handleFailuresBy(FailureWriter failures) {
        body.failures = failures;
    }

    public boolean hasTrap() {
        return body.failures != null && body.failures.traps();
    }

    /** Writes all that is done for a row. If that throws, the row goes to the trap. */
    public void row(Consumer<Block> contents) {
        guard(true, true, contents);
    }

    /** Writes all that is left to do in this block. If that throws, the exception learns the values of the variables. */
    public void guard(Consumer<Block> contents) {
        guard(loopBody && !locals.isEmpty(), false, contents);
    }

    private void guard(boolean wholeRow, boolean always, Consumer<Block> contents) {
        if (body.failures == null) {
            contents.accept(this);
        } else {
            body.failures.guard(this, wholeRow, always, contents);
        }
    }

    /** Writes what cannot be undone, so that a failure in it ends the rule in spite of a trap. */
    public void untrapped(Consumer<Block> contents) {
        if (hasTrap()) {
            attempt(true, contents, (handler, thrown) -> handler.line("throw $N.untrapped($N);", run, thrown));
        } else {
            contents.accept(this);
        }
    }

    /** Writes a {@code try}: {@code always}, or if the contents enter a predicate. The handler gets the name of the exception. */
    void attempt(boolean always, Consumer<Block> contents, BiConsumer<Block, String> handler) {
        CodeBlock.Builder around = body.code;
        int entries = body.entries;
        body.code = CodeBlock.builder();
        Block inner = new Block(body, names.copy(), new HashMap<>(locals), run, skip);
        inner.noted.addAll(locals.keySet());
        contents.accept(inner);
        CodeBlock written = body.code.build();
        body.code = around;
        if (!always && body.entries == entries) {
            around.add(written);
            inner.names.taken().forEach(names::reserve);
            return;
        }
        around.add("try {\n").indent().add(written).unindent();
        body.origin = null;
        String thrown = names.copy().variable("e");
        nest(CodeBlock.of("} catch ($T $N) {", Exception.class, thrown), caught -> {
            caught.names.reserve(thrown);
            handler.accept(caught, thrown);
        });
    }

    List<Variable> variables() {
        return locals.keySet().stream()
                .filter(variable -> !variable.number())
                .sorted(Comparator.comparing(Variable::name))
                .toList();
    }

    List<Variable> unnoted() {
        return variables().stream()
                .filter(variable -> !noted.contains(variable))
                .toList();
    }

    /** Leaves only these variables bound. */
    public void rebind(Map<Variable, Local> bound) {
        locals.clear();
        locals.putAll(bound);
        noted.retainAll(bound.keySet());
    }

    void skip() {
        line("$L;", skip);
    }

    /** Writes a block that skips a row by the same statement as this one. */
    public void nest(CodeBlock opening, Consumer<Block> contents) {
        nest(opening, skip, "}", contents);
    }

    /** The lines that follow come from a predicate, and what they throw is its failure. */
    public void enter(Origin origin) {
        body.entries++;
        body.origin = null;
        line("$N.at($L);", run, origin.number());
        about(origin);
    }

    /** The lines that follow come from no predicate. */
    public void leave() {
        body.origin = null;
        line("$N.at(0);", run);
    }

    /** The lines that follow come from a predicate. Unlike {@link #enter}, this changes nothing at run time. */
    public void about(Origin origin) {
        body.origin = origin;
    }

    /** A predicate's first line ends with a comment that quotes it, where javac shows it beside a mistake in that line. */
    public void line(String format, Object... arguments) {
        body.code.add(format, arguments);
        Origin origin = body.origin;
        if (origin != null && !origin.equals(body.quoted)) {
            // javac reads a Unicode escape even in a comment, and one for a line break would end the comment.
            body.code.add(" // $L", origin.text().replaceAll("\\R", " ").replaceAll("(\\\\++)u", "$1$1u"));
            body.quoted = origin;
        }
        body.code.add("\n");
    }

    public void skipIf(String condition, Object... arguments) {
        line("if ($L) $L;", CodeBlock.of(condition, arguments), skip);
    }

    /** Declares a local, by {@code var} if there is no type. */
    public Local declare(String wanted, @Nullable TypeMirror type, CodeBlock value, boolean neverNull) {
        String name = names.variable(wanted);
        line("$L $N = $L;", type == null ? "var" : CodeBlock.of("$T", TypeName.get(type)), name, value);
        return new Local(
                CodeBlock.of("$N", name),
                type,
                neverNull || (type != null && type.getKind().isPrimitive()));
    }

    public @Nullable Local find(Variable variable) {
        return locals.get(variable);
    }

    public Local get(Variable variable) {
        return Objects.requireNonNull(locals.get(variable));
    }

    public void put(Variable variable, Local local) {
        locals.put(variable, local);
    }

    public CodeBlock java(Expression expression) {
        List<Comparison> comparisons = Comparison.allIn(
                expression,
                variable -> locals.containsKey(variable) ? get(variable).type() : null);
        return java(expression.pieces(), 0, expression.pieces().size(), comparisons);
    }

    private CodeBlock java(List<Expression.Piece> pieces, int start, int end, List<Comparison> comparisons) {
        CodeBlock.Builder java = CodeBlock.builder();
        int done = start;
        for (Comparison comparison : comparisons) {
            Operand left = comparison.left();
            Operand right = comparison.right();
            if (left.start() >= done && right.end() <= end) {
                // The branch that never runs keeps javac's check that the two sides could be equal.
                java.add(asWritten(pieces.subList(done, left.start())))
                        .add(
                                " (false ? $L : $L$T.equal($L, $L))",
                                asWritten(pieces.subList(left.start(), right.end())),
                                comparison.isNegated() ? "!" : "",
                                Inferred.class,
                                java(pieces, left.start(), left.end(), comparisons),
                                java(pieces, right.start(), right.end(), comparisons));
                done = right.end();
            }
        }
        return java.add(asWritten(pieces.subList(done, end))).build();
    }

    private CodeBlock asWritten(List<Expression.Piece> pieces) {
        CodeBlock.Builder java = CodeBlock.builder();
        for (Expression.Piece piece : pieces) {
            if (piece instanceof Expression.Use use) {
                java.add(
                        locals.containsKey(use.variable()) ? get(use.variable()).code() : number(use.variable()));
            } else if (piece instanceof Expression.TypeName name) {
                java.add("$T", ClassName.get(name.type()));
            } else {
                java.add("$L", ((Expression.Java) piece).text());
            }
        }
        return java.build();
    }

    CodeBlock number(Variable number) {
        return CodeBlock.of(
                "$T.$L($L, $S)",
                DecimalText.class,
                number.isRequired() ? "read" : "readOrNull",
                get(number.plain()).code(),
                number);
    }
}
