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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** The code of the whole method, which its blocks share. */
    private static final class Body {
        final CodeBlock.Builder code;

        /** The predicate that the next line comes from. */
        @Nullable
        Origin origin;

        /** The predicate in the last comment. */
        @Nullable
        Origin quoted;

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
        contents.accept(new Block(body, names.copy(), new HashMap<>(locals), run, skipping));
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
        nest(CodeBlock.of("for ($L) {", header), "continue", "}", contents);
    }

    /** Writes a block that skips a row by the same statement as this one. */
    public void nest(CodeBlock opening, Consumer<Block> contents) {
        nest(opening, skip, "}", contents);
    }

    /** The lines that follow come from a predicate, and what they throw is its failure. */
    public void enter(Origin origin) {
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
