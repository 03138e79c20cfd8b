package dev.twinstar.tests.support;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;

/** The packaged jars, for tests that compile as a user would. */
public final class Jars {
    private Jars() {}

    public static String library() {
        return jar("annotations") + File.pathSeparator + jar("runtime");
    }

    public static String processorPath() {
        return jar("processor") + File.pathSeparator + library();
    }

    /** The jar on the tests' class path that has a class. */
    public static String of(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }

    public static String jar(String module) {
        return Path.of(
                        "..",
                        module,
                        "target",
                        "twinstar-" + module + "-" + System.getProperty("twinstar.version") + ".jar")
                .toAbsolutePath()
                .toString();
    }
}
