package dev.twinstar.processor.statement;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the Java that gives an argument's value. */
final class SourceWriter {
    private SourceWriter() {}

    static CodeBlock write(Source source) {
        return source instanceof Source.Path path ? path(path.steps()) : expression((Source.Expression) source);
    }

    private static CodeBlock path(List<Source.PathSegment> steps) {
        List<String> absent = new ArrayList<>();
        StringBuilder java = new StringBuilder();
        for (Source.PathSegment step : steps.subList(0, steps.size() - 1)) {
            java.append(step.java());
            if (step.mayBeAbsent()) {
                absent.add(java + (step.optional() ? ".isEmpty()" : " == null"));
            }
            java.append(step.optional() ? ".orElseThrow()." : ".");
        }
        Source.PathSegment last = steps.get(steps.size() - 1);
        java.append(last.java());
        String guard = absent.isEmpty() ? "" : String.join(" || ", absent) + " ? null : ";
        return CodeBlock.of("$L", guard + java + (last.optional() ? ".orElse(null)" : ""));
    }

    private static CodeBlock expression(Source.Expression expression) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (int i = 0; i < expression.tokens().size(); i++) {
            ClassName imported = expression.imports().get(i);
            if (imported != null) {
                code.add("$T", imported);
            } else {
                code.add("$L", expression.tokens().get(i));
            }
        }
        return code.build();
    }

    /** Whether no step that is declared optional is absent. A stray null on the way does not count. */
    static String allPresent(List<Source.Path> paths) {
        return paths.stream().map(path -> present("", path.steps())).collect(Collectors.joining(" && "));
    }

    private static String present(String before, List<Source.PathSegment> steps) {
        Source.PathSegment step = steps.get(0);
        String java = before + step.java();
        String there = java + (step.optional() ? ".isPresent()" : " != null");
        Source.Path rest = new Source.Path(steps.subList(1, steps.size()));
        if (!rest.isOptional()) {
            return there;
        }
        String further = present(java + (step.optional() ? ".orElseThrow()." : "."), rest.steps());
        if (step.omissible()) {
            return there + " && " + further;
        }
        return step.mayBeAbsent() ? "(" + java + " == null || (" + further + "))" : further;
    }
}
