package dev.twinstar.peers;

import java.lang.management.ManagementFactory;

/** Tells how busy the JIT has been since this was made. */
final class JitWatch {
    /** It never stops altogether, since rare paths keep coming of age. */
    static final double QUIET = 0.1;

    private final long startNanos = System.nanoTime();
    private final long startCompiling = compilingMillis();

    double millis() {
        return (double) (System.nanoTime() - startNanos) / 1e6;
    }

    double busyShare() {
        return (double) (compilingMillis() - startCompiling) / millis();
    }

    private static long compilingMillis() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }
}
