package dev.twinstar.runtime.spi.link;

import dev.twinstar.runtime.spi.Projection;
import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Set;

/** Links a call that the processor has narrowed. Whenever its proof may no longer hold, the call is the original one. */
public final class Linker {
    /** The generated class's static method that gives, for its own instances only, one that narrows. */
    public static final String ENTRY = "narrowed$";

    private Linker() {}

    /**
     * The bootstrap method.
     *
     * @param descriptor that of the original call
     * @param components the paths that the caller reads, with commas between
     * @param digests pairs of a class that the proof looked into and its digest, with semicolons between
     */
    public static CallSite link(
            MethodHandles.Lookup caller,
            String name,
            MethodType type,
            String descriptor,
            String generatedClass,
            String components,
            String digests) {
        ClassLoader loader = caller.lookupClass().getClassLoader();
        MethodHandle original = original(caller, name, type, descriptor);
        if ("false".equalsIgnoreCase(System.getProperty("twinstar.narrow"))) {
            return new ConstantCallSite(original);
        }
        String problem;
        try {
            problem = Digests.firstChange(digests, loader);
            if (problem == null) {
                Class<?> generated = Class.forName(generatedClass.replace('/', '.'), false, loader);
                MethodHandle entry = caller.findStatic(
                        generated, ENTRY, MethodType.methodType(Object.class, Object.class, Projection.class));
                Projection projection =
                        new Projection(Set.of(components.isEmpty() ? new String[0] : components.split(",")));
                Class<?> receiver = type.parameterType(0);
                MethodHandle filter = MethodHandles.insertArguments(entry, 1, projection)
                        .asType(MethodType.methodType(receiver, receiver));
                return new ConstantCallSite(MethodHandles.filterArguments(original, 0, filter));
            }
        } catch (ReflectiveOperationException | IOException | LinkageError e) {
            problem = e.toString();
        }
        System.getLogger("dev.twinstar")
                .log(
                        System.Logger.Level.INFO,
                        "A call of " + name + " in " + caller.lookupClass().getName()
                                + " fetches all columns until that is compiled again: " + problem);
        return new ConstantCallSite(original);
    }

    private static MethodHandle original(MethodHandles.Lookup caller, String name, MethodType type, String descriptor) {
        try {
            MethodType declared = MethodType.fromMethodDescriptorString(
                    descriptor, caller.lookupClass().getClassLoader());
            return caller.findVirtual(type.parameterType(0), name, declared)
                    .asFixedArity()
                    .asType(type);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof LinkageError asUsual ? asUsual : new LinkageError(e.toString(), e);
        }
    }
}
