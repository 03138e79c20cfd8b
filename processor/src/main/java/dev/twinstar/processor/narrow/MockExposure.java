package dev.twinstar.processor.narrow;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/**
 * Notes where one proof relies on code that Mockito can replace. A narrowed call asks Mockito what it has mocked so far,
 * which misses a mock that is first made between the query and the use of its rows.
 */
final class MockExposure {
    private boolean late;
    private boolean helper;

    /** Notes any call. One that involves a {@code MockedStatic} or {@code MockedConstruction} may begin a mock. */
    void calls(Calls.Callee callee) {
        late |= (callee.owner() + callee.descriptor()).contains("org/mockito/Mocked");
    }

    /**
     * Notes a method that is given rows, other than as its receiver. Mockito leaves lambdas and private instance methods.
     *
     * @param knownReceiver whether the receiver was there before the query, or comes from {@code new}
     */
    void follows(MethodNode method, boolean knownReceiver) {
        if (Classes.has(method.access, Opcodes.ACC_STATIC) || method.name.equals("<init>") || knownReceiver) {
            helper |= !Classes.has(method.access, Opcodes.ACC_SYNTHETIC);
        } else {
            // The receiver may have been made a moment ago, as a deep stub is.
            late |= !Classes.has(method.access, Opcodes.ACC_PRIVATE);
        }
    }

    void include(MockExposure other) {
        late |= other.late;
        helper |= other.helper;
    }

    /** A step of a plan or rule asks only once, when it first runs, so it would miss any later mock of a helper. */
    boolean couldBeMissed(boolean step) {
        return late || (step && helper);
    }
}
