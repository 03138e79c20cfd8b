package dev.twinstar.processor.javac;

import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import javax.annotation.processing.ProcessingEnvironment;
import org.jspecify.annotations.Nullable;

/** Gradle wraps javac's environment in an object of its own, and IntelliJ in a proxy. javac accepts only its own. */
final class Environments {
    private static final int MOST_WRAPPERS = 4;

    private Environments() {}

    static @Nullable ProcessingEnvironment unwrap(ProcessingEnvironment wrapped) {
        ProcessingEnvironment environment = wrapped;
        for (int i = 0; environment != null && i <= MOST_WRAPPERS; i++) {
            if (environment.getClass().getName().equals("com.sun.tools.javac.processing.JavacProcessingEnvironment")) {
                return environment;
            }
            environment = inside(
                    Proxy.isProxyClass(environment.getClass()) ? Proxy.getInvocationHandler(environment) : environment);
        }
        return null;
    }

    private static @Nullable ProcessingEnvironment inside(Object wrapper) {
        for (Class<?> type = wrapper.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                try {
                    if (field.trySetAccessible() && field.get(wrapper) instanceof ProcessingEnvironment inner) {
                        return inner;
                    }
                } catch (IllegalAccessException e) {
                    return null;
                }
            }
        }
        return null;
    }
}
