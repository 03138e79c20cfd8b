package dev.twinstar.runtime.spi;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** Subclassed on the spot, to capture a type with its arguments: {@code new JsonType<List<Tag>>() {}}. */
public abstract class JsonType<T> {
    protected JsonType() {}

    final Type type() {
        return ((ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0];
    }
}
