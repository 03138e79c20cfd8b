package dev.twinstar.runtime;

import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Writes and reads the values marked {@code @Json}. It is shared by all threads, and never sees null. */
public interface JsonCodec {
    /** The document for a value, whose declared type, with its type arguments, is {@code type}. */
    String toJson(Object value, Type type) throws IOException;

    /** The value of a document, which must be an instance of {@code type}, or null for JSON's {@code null}. */
    @Nullable
    Object fromJson(String json, Type type) throws IOException;
}
