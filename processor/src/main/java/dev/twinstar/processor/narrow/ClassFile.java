package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.internal.link.Digests;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** A class's bytes, parsed only as far as is asked for. */
final class ClassFile {
    private static final int UTF8 = 1;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;

    private final byte[] bytes;
    private final ClassReader reader;
    private @Nullable ClassNode node;
    private @Nullable String digest;

    private ClassFile(byte[] bytes) {
        this.bytes = bytes;
        this.reader = new ClassReader(bytes);
    }

    /** Null for bytes that cannot be read, such as those of a newer JDK. */
    static @Nullable ClassFile of(byte @Nullable [] bytes) {
        try {
            return bytes == null ? null : new ClassFile(bytes);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return null;
        }
    }

    static boolean isPlatform(@Nullable String name) {
        return name == null
                || name.startsWith("java/")
                || name.startsWith("javax/")
                || name.startsWith("jdk/")
                || name.startsWith("[");
    }

    ClassReader reader() {
        return reader;
    }

    ClassNode node() {
        if (node == null) {
            ClassNode parsed = new ClassNode();
            reader.accept(parsed, ClassReader.SKIP_FRAMES);
            node = parsed;
        }
        return node;
    }

    String digest() {
        if (digest == null) {
            digest = Digests.of(bytes);
        }
        return digest;
    }

    /** The classes whose methods it calls, from its constant pool alone. */
    Set<String> calledClasses() {
        Set<String> owners = new HashSet<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int i = 1; i < reader.getItemCount(); i++) {
            int offset = reader.getItem(i);
            int tag = offset == 0 ? UTF8 : reader.readByte(offset - 1);
            if (tag == METHOD || tag == INTERFACE_METHOD) {
                String owner = reader.readClass(offset, buffer);
                if (!isPlatform(owner)
                        && (tag == INTERFACE_METHOD
                                || owner.endsWith("Impl")
                                || owner.equals(StepSite.READS)
                                || owner.equals(Rewriter.BOOTSTRAP.getOwner()))) {
                    owners.add(owner);
                }
            }
        }
        return owners;
    }
}
