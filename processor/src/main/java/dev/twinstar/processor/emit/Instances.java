package dev.twinstar.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.read.Construction;
import dev.twinstar.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Writes the code that makes an instance of a record or class, from one value for each of its properties. */
public final class Instances {
    private Instances() {}

    /** Statements that make an instance and return it. */
    public static CodeBlock returning(Construction construction, List<CodeBlock> values, Names locals) {
        return returning(construction, values, Map.of(), locals);
    }

    /** The same, but a property that has one of the {@code conditions} is assigned only if that holds. */
    public static CodeBlock returning(
            Construction construction, List<CodeBlock> values, Map<Integer, CodeBlock> conditions, Names locals) {
        CodeBlock.Builder code = CodeBlock.builder();
        CodeBlock instance = create(construction, values, conditions, locals, Members::arguments, code::addStatement);
        return code.addStatement("return $L", instance).build();
    }

    /** Whether {@link #create} needs no statements. */
    public static boolean isExpression(Construction construction) {
        return !(construction instanceof Construction.Call call)
                || call.assignments().isEmpty();
    }

    /**
     * The expression for an instance.
     *
     * @param listed lays out a list of arguments
     * @param statements takes each statement that must run first, without its semicolon
     */
    public static CodeBlock create(
            Construction construction,
            List<CodeBlock> values,
            Names locals,
            Function<List<CodeBlock>, CodeBlock> listed,
            Consumer<CodeBlock> statements) {
        return create(construction, values, Map.of(), locals, listed, statements);
    }

    private static CodeBlock create(
            Construction construction,
            List<CodeBlock> values,
            Map<Integer, CodeBlock> conditions,
            Names locals,
            Function<List<CodeBlock>, CodeBlock> listed,
            Consumer<CodeBlock> statements) {
        if (construction instanceof Construction.Builder builder) {
            return built(builder, values);
        }
        Construction.Call call = (Construction.Call) construction;
        CodeBlock created = CodeBlock.of("$L($L)", creator(call), listed.apply(arguments(call, values)));
        if (call.assignments().isEmpty()) {
            return created;
        }
        String instance = locals.variable("instance");
        statements.accept(CodeBlock.of("$T $N = $L", TypeName.get(call.type()), instance, created));
        for (Construction.Assignment assignment : call.assignments()) {
            CodeBlock condition = conditions.get(assignment.property());
            statements.accept(CodeBlock.of(
                    "$L$L",
                    condition == null ? "" : CodeBlock.of("if ($L) ", condition),
                    assigned(assignment, instance, values.get(assignment.property()))));
        }
        return CodeBlock.of("$N", instance);
    }

    private static CodeBlock assigned(Construction.Assignment assignment, String instance, CodeBlock value) {
        Element target = assignment.target();
        String name = target.getSimpleName().toString();
        CodeBlock code =
                CodeBlock.of(target.getKind() == ElementKind.FIELD ? "$N.$N = $L" : "$N.$N($L)", instance, name, value);
        if (!assignment.mayCopy()) {
            return code;
        }
        String message = Mirrors.ownerOf(target).getSimpleName() + "." + name
                + " returned another object, so it is no setter. Mark a constructor that takes every property @RowConstructor";
        return CodeBlock.of("if ($L != $N)$Wthrow new $T($S)", code, instance, IllegalStateException.class, message);
    }

    private static CodeBlock creator(Construction.Call call) {
        TypeElement type = (TypeElement) call.type().asElement();
        ExecutableElement creator = call.creator();
        return creator != null && creator.getKind() == ElementKind.METHOD
                ? CodeBlock.of(
                        "$T.$N", ClassName.get(type), creator.getSimpleName().toString())
                : CodeBlock.of(
                        "new $T$L",
                        ClassName.get(type),
                        type.getTypeParameters().isEmpty() ? "" : "<>");
    }

    private static List<CodeBlock> arguments(Construction.Call call, List<CodeBlock> values) {
        List<CodeBlock> arguments = new ArrayList<>();
        for (int property : call.arguments()) {
            arguments.add(
                    property == Construction.TRANSIENT
                            ? defaultOf(Objects.requireNonNull(call.creator())
                                    .getParameters()
                                    .get(arguments.size())
                                    .asType())
                            : values.get(property));
        }
        return arguments;
    }

    /** The cast keeps Java from choosing an overload. */
    private static CodeBlock defaultOf(TypeMirror type) {
        if (type.getKind() == TypeKind.BOOLEAN || type.getKind() == TypeKind.INT) {
            return CodeBlock.of(type.getKind() == TypeKind.INT ? "0" : "false");
        }
        return Mirrors.hasTypeVariable(type)
                ? CodeBlock.of("null")
                : CodeBlock.of("($T) $L", TypeName.get(type), type.getKind().isPrimitive() ? "0" : "null");
    }

    /** The calls are chained, since a builder may return a changed copy of itself. */
    private static CodeBlock built(Construction.Builder builder, List<CodeBlock> values) {
        ExecutableElement start = builder.start();
        CodeBlock.Builder code = CodeBlock.builder().add("$T.", ClassName.get(Mirrors.ownerOf(start)));
        if (!start.getTypeParameters().isEmpty()) {
            code.add(builder.type().getTypeArguments().stream()
                    .map(argument -> CodeBlock.of("$T", TypeName.get(argument)))
                    .collect(CodeBlock.joining(", ", "<", ">")));
        }
        code.add("builder()");
        for (Construction.Assignment step : builder.steps()) {
            code.add("$Z.$N($L)", step.target().getSimpleName().toString(), values.get(step.property()));
        }
        return code.add("$Z.build()").build();
    }
}
