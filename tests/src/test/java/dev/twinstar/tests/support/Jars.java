package dev.twinstar.tests.support;

import java.io.File;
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

    private static String jar(String module) {
        return Path.of(
                        "..",
                        module,
                        "target",
                        "twinstar-" + module + "-" + System.getProperty("twinstar.version") + ".jar")
                .toAbsolutePath()
                .toString();
    }
}
