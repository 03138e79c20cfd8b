package dev.twinstar.runtime.internal.link;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** Tells whether a class is the one that a proof looked into. The form is in users' class files, and cannot change. */
public final class Digests {
    private Digests() {}

    /** Two checksums make 64 bits. That guards against a stale build, and a real hash would slow a JVM's start. */
    public static String of(byte[] classFile) {
        return Long.toHexString(checksum(new CRC32(), classFile) << 32 | checksum(new CRC32C(), classFile));
    }

    private static long checksum(Checksum checksum, byte[] bytes) {
        checksum.update(bytes);
        return checksum.getValue();
    }

    /** The binary names of the classes that have a digest. */
    public static Set<String> classes(String digests) {
        String[] pairs = digests.split(";", -1);
        Set<String> names = new HashSet<>();
        for (int i = 0; i + 1 < pairs.length; i += 2) {
            names.add(pairs[i].replace('/', '.'));
        }
        return names;
    }

    /** What is amiss with the first class that differs, or null if none does. */
    public static @Nullable String firstChange(String digests, ClassLoader loader)
            throws ClassNotFoundException, IOException {
        String[] pairs = digests.split(";", -1);
        for (int i = 0; i + 1 < pairs.length; i += 2) {
            Class<?> type = Class.forName(pairs[i].replace('/', '.'), false, loader);
            try (InputStream bytes = type.getResourceAsStream("/" + pairs[i] + ".class")) {
                if (bytes == null) {
                    return "the class file of " + type.getName() + " cannot be read";
                } else if (!of(bytes.readAllBytes()).equals(pairs[i + 1])) {
                    return type.getName() + " has changed";
                }
            }
        }
        return null;
    }
}
