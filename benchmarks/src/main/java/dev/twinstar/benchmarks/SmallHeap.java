package dev.twinstar.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** Runs a class's {@code main} in a JVM of its own with 64 MB of heap, which fails if that is not enough. */
final class SmallHeap {
    private SmallHeap() {}

    static void run(Class<?> main, String argument) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        argument)
                .inheritIO()
                .start();
        if (process.waitFor() != 0) {
            throw new IllegalStateException(main.getSimpleName() + " failed in a small heap");
        }
    }

    /** The megabytes that a collection leaves. */
    static double live() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
    }
}
