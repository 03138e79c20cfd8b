package dev.twinstar.processor.statement;

import dev.twinstar.Json;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.internal.text.lex.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the parameter that a {@code @Batch} runs over. */
final class BatchReader {
    private BatchReader() {}

    /** Null after reporting that there is not exactly one. */
    static StatementModel.@Nullable Batched read(
            ReaderContext tools, Method method, String text, Set<Reference> listed) {
        Mirrors mirrors = tools.mirrors();
        List<Parameter> candidates = method.parameters().stream()
                .filter(parameter -> elementType(mirrors, parameter) != null)
                .toList();
        if (candidates.size() > 1) {
            candidates = candidates.stream()
                    .filter(parameter -> !isOneValue(tools, parameter, listed))
                    .toList();
        }
        if (candidates.size() != 1) {
            mirrors.report().add(method.element(), Message.BATCH_PARAMETER, method.signature(), candidates.size());
            return null;
        }
        Parameter elements = candidates.get(0);
        TypeMirror type = Objects.requireNonNull(elementType(mirrors, elements));
        List<String> taken = Stream.concat(
                        method.parameters().stream().map(Parameter::javaName),
                        Arrays.stream(text.split("\\P{javaJavaIdentifierPart}+")))
                .toList();
        String variable = new Names(taken).variable("element");
        return new StatementModel.Batched(
                elements,
                new Parameter(elements.element(), type, elements.name(), variable, false),
                !mirrors.argumentsAs(mirrors.upperBound(elements.type()), Stream.class)
                        .isEmpty());
    }

    private static boolean isOneValue(ReaderContext tools, Parameter parameter, Set<Reference> listed) {
        return listed.contains(new Reference.Path(List.of(parameter.name())))
                || Annotated.has(parameter.element(), Json.class)
                || tools.values().convertsWhole(parameter.type(), parameter.element());
    }

    static @Nullable TypeMirror elementType(Mirrors mirrors, Parameter parameter) {
        TypeMirror type = mirrors.upperBound(parameter.type());
        return Stream.of(Stream.class, Iterable.class)
                .flatMap(generic -> mirrors.argumentsAs(type, generic).stream())
                .map(mirrors::withoutWildcard)
                .findFirst()
                .orElse(null);
    }
}
