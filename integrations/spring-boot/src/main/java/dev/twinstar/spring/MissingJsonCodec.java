package dev.twinstar.spring;

import dev.twinstar.runtime.JsonCodec;
import java.io.IOException;
import java.lang.reflect.Type;

/** Stands in where the application has no codec, so that the error says how to get one under Spring. */
final class MissingJsonCodec implements JsonCodec {
    static final class Missing extends IOException {
        private static final long serialVersionUID = 1;

        Missing() {
            super("@Json needs a JsonCodec bean. Declare one, or else a JsonMapper bean of Jackson 3;"
                    + " Jackson 2 is not supported");
        }
    }

    @Override
    public String toJson(Object value, Type type) throws IOException {
        throw new Missing();
    }

    @Override
    public Object fromJson(String json, Type type) throws IOException {
        throw new Missing();
    }
}
