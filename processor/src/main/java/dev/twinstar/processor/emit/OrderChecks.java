package dev.twinstar.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.read.Construction;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.runtime.spi.ParameterOrder;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Writes a {@link ParameterOrder} check for each row of another project whose parameters could change places unnoticed. */
final class OrderChecks {
    private OrderChecks() {}

    /** The statements of a static initializer; empty if no row needs one. */
    static CodeBlock of(ClassName generated, Mirrors mirrors) {
        CodeBlock.Builder code = CodeBlock.builder();
        mirrors.calls().stream()
                .filter(call -> mirrors.isFromAnotherProject(rowOf(call)) && repeatsAType(parameters(call), mirrors))
                .map(call -> check(generated, call))
                .distinct()
                .forEach(code::addStatement);
        return code.build();
    }

    private static CodeBlock check(ClassName generated, Construction.Call call) {
        ExecutableElement creator = call.creator();
        return CodeBlock.of(
                "$T.require($T.class, $T.class, $S, $L)",
                ParameterOrder.class,
                generated,
                ClassName.get(rowOf(call)),
                creator != null && creator.getKind() == ElementKind.METHOD ? creator.getSimpleName() : "new",
                Members.strings(parameters(call).stream()
                        .map(parameter -> parameter.getSimpleName().toString())
                        .toList()));
    }

    private static TypeElement rowOf(Construction.Call call) {
        return (TypeElement) call.type().asElement();
    }

    private static List<? extends Element> parameters(Construction.Call call) {
        ExecutableElement creator = call.creator();
        return creator != null
                ? creator.getParameters()
                : RowClassReader.components(rowOf(call)).stream()
                        .map(RowClass.Property::element)
                        .toList();
    }

    private static boolean repeatsAType(List<? extends Element> parameters, Mirrors mirrors) {
        long types = parameters.stream()
                .map(parameter -> TypeName.get(mirrors.types().erasure(parameter.asType())))
                .distinct()
                .count();
        return types < parameters.size();
    }
}
