package dev.twinstar.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.twinstar.Isolation;
import dev.twinstar.Transaction;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code @Transaction} says of a method, and the code that it puts around the method's body. */
record Transactional(Method method, Isolation isolation, boolean readOnly, int retries) {
    /** Null if the method has no transaction. */
    static @Nullable Transactional read(Method method, Mirrors mirrors) {
        Annotated annotation = Annotated.find(method.element(), Transaction.class);
        if (annotation == null) {
            return null;
        }
        int retries = annotation.integer("retries");
        if (retries < 0) {
            mirrors.report().add(annotation.site("retries"), Message.OUT_OF_RANGE, "retries", Integer.MAX_VALUE);
        }
        if (Mirrors.is(method.type().getReturnType(), Stream.class) && !Mirrors.isDefault(method.element())) {
            mirrors.report().add(annotation.site(), Message.STREAM_OUTLIVES_TRANSACTION);
        }
        for (Parameter parameter : method.parameters()) {
            boolean readOnce = mirrors.isReadOnce(parameter.type()) || Mirrors.is(parameter.type(), Iterable.class);
            if (retries > 0 && readOnce) {
                mirrors.report().add(parameter.element(), Message.RETRIED_STREAM, parameter.name());
            }
        }
        return new Transactional(
                method, annotation.constant("isolation", Isolation.class), annotation.flag("readOnly"), retries);
    }

    CodeBlock around(CodeBlock body, String interfaceName, String runner, Members members) {
        CodeBlock.Builder options =
                CodeBlock.builder().add("$T.of($S)$>$>", TransactionOptions.class, interfaceName + "." + method.name());
        if (isolation != Isolation.DEFAULT) {
            options.add("\n.withIsolation($T.$L)", Isolation.class, isolation);
        }
        options.add(readOnly ? "\n.withReadOnly()" : "");
        if (retries > 0) {
            options.add("\n.withRetries($L)", retries);
        }
        CodeBlock constant = members.constant(
                method.name() + "Transaction",
                ClassName.get(TransactionOptions.class),
                options.add("$<$<").build());
        return CodeBlock.builder()
                .add(
                        method.isVoid() ? "$N.useTransaction($L, () -> {\n" : "return $N.inTransaction($L, () -> {\n",
                        runner,
                        constant)
                .indent()
                .add(body)
                .unindent()
                .add("});\n")
                .build();
    }
}
