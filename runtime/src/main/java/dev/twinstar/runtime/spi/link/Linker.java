package dev.twinstar.runtime.spi.link;

import dev.twinstar.runtime.internal.link.CallLog;
import dev.twinstar.runtime.internal.link.InlineMocks;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.Reads;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The bootstrap methods of what the narrowing pass writes. Whenever a proof may no longer hold, all columns are fetched. */
public final class Linker {
    /** The static method of a class that 0.1.0 generated which gives, for its own instances only, one that narrows. */
    public static final String ENTRY = "narrowed$";

    private static final MethodHandles.Lookup OWN = MethodHandles.lookup();

    private Linker() {}

    /** Links the first act of a method that returns a query's rows. It is given any receiver, and gives the demand or null. */
    public static CallSite take(MethodHandles.Lookup caller, String name, MethodType type, String signatures)
            throws ReflectiveOperationException {
        MethodHandle take = OWN.bind(
                new Layer(caller.lookupClass(), signatures), "take", MethodType.methodType(Demand.class, Object.class));
        return new ConstantCallSite(take.asType(type));
    }

    /**
     * Links the making of one call's demand, which is null for all columns. It is given the demand that the method has taken,
     * if the call's rows are returned, and then the roots of the assumptions.
     *
     * @param row the row type's binary name, or empty in generic code that reads nothing of the rows. A space and the digest
     *     of its {@link Narrowable#construction} follow, if it has one
     * @param columns the paths of the components that the row type has columns for, with commas between
     * @param components those that are read here
     * @param assumptions the classes that the proof takes some objects for
     * @param digests pairs of a class that the proof looked into and its digest, with semicolons between; a last
     *     item without a partner marks a proof that any mock could break
     * @param level how a failed check is logged: {@code INFO}, {@code WARNING} or {@code NONE}
     */
    public static CallSite demand(
            MethodHandles.Lookup caller,
            String name,
            MethodType type,
            String row,
            String columns,
            String components,
            String assumptions,
            String digests,
            String level)
            throws ReflectiveOperationException {
        if (isOff()) {
            return new ConstantCallSite(MethodHandles.empty(type));
        }
        CallerProof proof = new CallerProof(
                caller, name, row, columns, components, assumptions, digests, CallLog.Level.valueOf(level));
        int taken = type.parameterList().contains(Demand.class) ? 1 : 0;
        MethodType gathered =
                type.dropParameterTypes(taken, type.parameterCount()).appendParameterTypes(Object[].class);
        return new ConstantCallSite(
                OWN.bind(proof, "demand", gathered).asCollector(Object[].class, type.parameterCount() - taken));
    }

    /**
     * Links a call that is given a demand after its own arguments. It leaves the demand, makes the original call, and withdraws
     * the demand however that ends.
     *
     * @param owner the class that the original call names, if that is static; otherwise empty
     * @param descriptor that of the original call
     * @param signature how the demand is addressed
     */
    public static CallSite call(
            MethodHandles.Lookup caller,
            String name,
            MethodType type,
            String owner,
            String descriptor,
            String signature)
            throws ReflectiveOperationException {
        int count = type.parameterCount() - 1;
        MethodHandle found = find(caller, owner, name, type, descriptor);
        MethodHandle original = found.asFixedArity().asType(type.dropParameterTypes(count, count + 1));
        Addressee addressee = new Addressee(
                signature.intern(),
                owner.isEmpty()
                        ? null
                        : MethodHandles.reflectAs(Method.class, found).getDeclaringClass());
        MethodHandle leave =
                OWN.bind(addressee, "leave", MethodType.methodType(Object.class, Demand.class, Object.class));
        if (!owner.isEmpty()) {
            leave = MethodHandles.insertArguments(leave, 1, (Object) null);
        }
        MethodHandle withdraw = OWN.findStatic(
                Linker.class,
                "withdraw",
                MethodType.methodType(Object.class, Throwable.class, Object.class, Object.class));
        // Until the last step the parameters are the pending demand, the demand, and then the original ones.
        MethodHandle call =
                MethodHandles.dropArguments(original.asType(original.type().erase()), 0, Object.class, Demand.class);
        MethodHandle whole = MethodHandles.foldArguments(MethodHandles.tryFinally(call, withdraw), leave);
        // The instruction gives the demand last, so it is moved to the front.
        int[] order = new int[count + 1];
        for (int i = 0; i <= count; i++) {
            order[i] = (i + count) % (count + 1);
        }
        MethodType erased = type.erase().changeParameterType(count, Demand.class);
        return new ConstantCallSite(
                MethodHandles.permuteArguments(whole, erased, order).asType(type));
    }

    @SuppressWarnings("unused") // called through a method handle
    private static @Nullable Object withdraw(
            @Nullable Throwable failure, @Nullable Object result, @Nullable Object pending) {
        if (pending != null) {
            ((PendingDemand) pending).withdraw(failure == null);
        }
        return result;
    }

    /** The bootstrap method that takes the place of {@link Reads#by}. The call's name is the query's. */
    public static CallSite reads(
            MethodHandles.Lookup caller, String name, MethodType type, String components, String digests) {
        Projection projection = proven(caller, name, components, digests);
        BooleanSupplier mocked = InlineMocks.check(
                caller.lookupClass(), Set.of(caller.lookupClass().getNestHost()), digests);
        MethodHandle answer = MethodHandles.constant(
                Reads.class,
                projection == null || (mocked != null && mocked.getAsBoolean())
                        ? Reads.all(name)
                        : Reads.only(name, projection));
        return new ConstantCallSite(MethodHandles.dropArguments(answer, 0, type.parameterList()));
    }

    /**
     * Links a call that 0.1.0 narrowed, of a class that 0.1.0 generated.
     *
     * @deprecated a call leaves a {@link Demand}
     * @hidden
     */
    @Deprecated
    public static CallSite link(
            MethodHandles.Lookup caller,
            String name,
            MethodType type,
            String descriptor,
            String generatedClass,
            String components,
            String digests) {
        MethodHandle original =
                find(caller, "", name, type, descriptor).asFixedArity().asType(type);
        Projection projection = proven(caller, name, components, digests);
        if (projection == null) {
            return new ConstantCallSite(original);
        }
        try {
            Class<?> generated = Class.forName(
                    generatedClass.replace('/', '.'),
                    false,
                    caller.lookupClass().getClassLoader());
            MethodHandle entry = caller.findStatic(
                    generated, ENTRY, MethodType.methodType(Object.class, Object.class, Projection.class));
            Class<?> receiver = type.parameterType(0);
            MethodHandle filter = MethodHandles.insertArguments(entry, 1, projection)
                    .asType(MethodType.methodType(receiver, receiver));
            MethodHandle narrowed = MethodHandles.filterArguments(original, 0, filter);
            BooleanSupplier mocked = InlineMocks.check(caller.lookupClass(), Set.of(generated), digests);
            if (mocked == null) {
                return new ConstantCallSite(narrowed);
            }
            MethodHandle isMocked = OWN.findVirtual(
                            BooleanSupplier.class, "getAsBoolean", MethodType.methodType(boolean.class))
                    .bindTo(mocked);
            return new ConstantCallSite(MethodHandles.guardWithTest(isMocked, original, narrowed));
        } catch (ReflectiveOperationException | LinkageError e) {
            new CallLog(caller.lookupClass(), name).fetchesAll(e.toString(), false);
            return new ConstantCallSite(original);
        }
    }

    /** Null if narrowing is off, or a class has changed since the proof. */
    private static @Nullable Projection proven(
            MethodHandles.Lookup caller, String name, String components, String digests) {
        if (isOff()) {
            return null;
        }
        String problem = CallerProof.problem(caller.lookupClass(), digests);
        if (problem != null) {
            new CallLog(caller.lookupClass(), name).fetchesAll(problem, false);
            return null;
        }
        return new Projection(CallerProof.paths(components));
    }

    static boolean isOff() {
        return "false".equalsIgnoreCase(System.getProperty("twinstar.narrow"));
    }

    private static MethodHandle find(
            MethodHandles.Lookup caller, String owner, String name, MethodType type, String descriptor) {
        try {
            MethodType declared = MethodType.fromMethodDescriptorString(
                    descriptor, caller.lookupClass().getClassLoader());
            return owner.isEmpty()
                    ? caller.findVirtual(type.parameterType(0), name, declared)
                    : caller.findStatic(caller.findClass(owner), name, declared);

        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof LinkageError asUsual ? asUsual : new LinkageError(e.toString(), e);
        }
    }
}
