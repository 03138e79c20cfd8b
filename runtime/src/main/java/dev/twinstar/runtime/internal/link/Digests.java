package dev.twinstar.runtime.internal.link;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** Tells whether a class is the one that a proof looked into. The form is in users' class files, and cannot change. */
public final class Digests {
    /**
     * The length of the seal that ends a class which the narrowing pass has rewritten: the digest that the class had before, and
     * then one of all the bytes up to there. Rewriting changes nothing that a proof relies on, so the earlier digest stands.
     */
    public static final int SEAL = 2 * Long.BYTES;

    private Digests() {}

    public static String of(byte[] classFile) {
        return Long.toHexString(
                isSealed(classFile)
                        ? ByteBuffer.wrap(classFile).getLong(classFile.length - SEAL)
                        : checksum(classFile, classFile.length));
    }

    public static String ofText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Long.toHexString(checksum(bytes, bytes.length));
    }

    /** Fills in the last {@link #SEAL} bytes of a rewritten class. */
    public static void seal(byte[] rewritten, byte[] original) {
        int last = rewritten.length - Long.BYTES;
        ByteBuffer.wrap(rewritten)
                .putLong(rewritten.length - SEAL, checksum(original, original.length))
                .putLong(last, checksum(rewritten, last));
    }

    /** Whether the class is just as the narrowing pass wrote it. */
    public static boolean isSealed(byte[] classFile) {
        int last = classFile.length - Long.BYTES;
        return classFile.length > SEAL && ByteBuffer.wrap(classFile).getLong(last) == checksum(classFile, last);
    }

    static boolean isSealed(Class<?> type) throws IOException {
        return isSealed(read(type));
    }

    /** Two checksums make 64 bits. That guards against a stale build, and a real hash would slow a JVM's start. */
    private static long checksum(byte[] bytes, int length) {
        Checksum high = new CRC32();
        Checksum low = new CRC32C();
        high.update(bytes, 0, length);
        low.update(bytes, 0, length);
        return high.getValue() << 32 | low.getValue();
    }

    private static byte[] read(Class<?> type) throws IOException {
        try (InputStream bytes = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (bytes == null) {
                throw new IOException("the class file of " + type.getName() + " cannot be read");
            }
            return bytes.readAllBytes();
        }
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
            if (!of(read(type)).equals(pairs[i + 1])) {
                return type.getName() + " has changed";
            }
        }
        return null;
    }
}
