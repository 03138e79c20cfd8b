package dev.twinstar.tests.support;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Rewrites each statement of a source file as a default method that passes its text, as an {@code Sql}, to an overload.
 * Two kinds need the compiler to see their text, and stay: Java expressions, and a batch beside an IN list.
 */
public final class SqlRewriter extends TreeScanner<Void, Void> {
    private static final String SQL = "dev.twinstar.runtime.Sql";

    private final String source;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final StringBuilder out = new StringBuilder();
    private int copied;

    private SqlRewriter(String source, CompilationUnitTree unit, SourcePositions positions) {
        this.source = source;
        this.unit = unit;
        this.positions = positions;
    }

    public static String rewrite(String source) throws IOException {
        JavaFileObject file =
                new SimpleJavaFileObject(URI.create("string:///Source.java"), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                        return source;
                    }
                };
        JavacTask task =
                (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, null, null, List.of(file));
        CompilationUnitTree unit = task.parse().iterator().next();
        SqlRewriter rewriter =
                new SqlRewriter(source, unit, Trees.instance(task).getSourcePositions());
        rewriter.scan(unit, null);
        return rewriter.out + source.substring(rewriter.copied);
    }

    @Override
    public Void visitMethod(MethodTree method, Void unused) {
        method.getModifiers().getAnnotations().stream()
                .filter(annotation -> List.of("Query", "Update", "Batch")
                        .contains(annotation.getAnnotationType().toString()))
                .filter(annotation -> !text(annotation).matches("(?s)@Batch.* IN \\(.*"))
                .map(annotation -> annotation.getArguments().get(0))
                .map(first -> first instanceof AssignmentTree named ? named.getExpression() : first)
                .filter(sql -> !text(sql).contains(":{"))
                .forEach(sql -> rewrite(method, sql));
        return super.visitMethod(method, null);
    }

    private void rewrite(MethodTree method, Tree sql) {
        int parameters = source.indexOf('(', end(method.getReturnType())) + 1;
        String variables = method.getTypeParameters().stream().map(this::text).collect(Collectors.joining(", "));
        out.append(source, copied, start(sql))
                .append("\"${trustedText}\"")
                .append(source, end(sql), parameters)
                .append(SQL + " trustedText" + (method.getParameters().isEmpty() ? "" : ", "))
                .append(source, parameters, end(method))
                .append(" default %s %s %s(%s { %s %s(%s.of(%s)%s); }"
                        .formatted(
                                variables.isEmpty() ? "" : "<" + variables + ">",
                                text(method.getReturnType()),
                                method.getName(),
                                source.substring(parameters, end(method) - 1),
                                text(method.getReturnType()).equals("void") ? "" : "return",
                                method.getName(),
                                SQL,
                                text(sql),
                                method.getParameters().stream()
                                        .map(parameter -> ", " + parameter.getName())
                                        .collect(Collectors.joining())));
        copied = end(method);
    }

    private int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    private String text(Tree tree) {
        return source.substring(start(tree), end(tree));
    }
}
