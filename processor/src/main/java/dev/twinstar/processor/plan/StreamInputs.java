package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;

/** Checks that an input which is a stream has one reader. */
final class StreamInputs {
    private StreamInputs() {}

    static boolean isStream(Method method, Mirrors mirrors) {
        TypeMirror result = method.type().getReturnType();
        return mirrors.isReadOnce(result)
                && mirrors.types().isSubtype(mirrors.types().erasure(result), mirrors.typeOf(BaseStream.class));
    }

    static void check(Plans plans, Calls calls, Mirrors mirrors) {
        Set<String> evaluated = new HashSet<>();
        List<Invocation> made = Stream.concat(
                        calls.inputs().values().stream().filter(input -> evaluated.add(input.name())),
                        calls.listed().filter(step -> !plans.shares(calls, step) || evaluated.add(step.name())))
                .toList();
        calls.inputs().forEach((name, input) -> {
            if (!isStream(input.method(), mirrors)) {
                return;
            }
            List<Invocation> readers = made.stream()
                    .flatMap(call -> call.inputs().filter(name::equals).map(taken -> call))
                    .toList();
            if (Plans.isIndependent(input.method())) {
                mirrors.report()
                        .add(
                                calls.site(),
                                Message.INDEPENDENT_STREAM,
                                input.method().name());
            } else if (readers.size() > 1) {
                mirrors.report()
                        .add(
                                calls.site(),
                                Message.SHARED_STREAM,
                                input.method().name(),
                                Display.listed(
                                        readers.stream().map(Invocation::name).toList()));
            } else {
                readers.stream()
                        .filter(reader -> reader.element() != null)
                        .forEach(reader ->
                                mirrors.report().add(calls.site(), Message.STREAM_UNDER_EACH, name, reader.name()));
            }
        });
    }
}
