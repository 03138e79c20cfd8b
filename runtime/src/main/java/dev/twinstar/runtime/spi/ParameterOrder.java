package dev.twinstar.runtime.spi;

import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lets a generated class find out, as it is loaded, whether it would pass a row's values in the wrong order. When two parameters
 * of one type change places, the JVM still links the call, and Gradle does not recompile the projects that make it.
 */
public final class ParameterOrder {
    private ParameterOrder() {}

    /**
     * Throws if the row now takes these parameters only in another order. A class file that has no names passes.
     *
     * @param creator the name of a static method, or {@code new} for a constructor
     */
    public static void require(Class<?> generated, Class<?> row, String creator, String... parameters) {
        List<String> passed = List.of(parameters);
        List<List<String>> taken = overloads(row, creator).stream()
                .map(overload -> Stream.of(overload.getParameters())
                        .map(Parameter::getName)
                        .toList())
                .filter(names -> Set.copyOf(names).equals(Set.copyOf(passed)))
                .toList();
        if (!taken.isEmpty() && !taken.contains(passed)) {
            throw new IllegalStateException(generated.getName() + " was generated when " + row.getName() + " took "
                    + passed + ", but it now takes " + taken.get(0)
                    + ". Rebuild the project of the generated class from clean");
        }
    }

    private static List<? extends Executable> overloads(Class<?> row, String creator) {
        try {
            return creator.equals("new")
                    ? List.of(row.getDeclaredConstructors())
                    : Stream.of(row.getDeclaredMethods())
                            .filter(method -> method.getName().equals(creator))
                            .toList();
        } catch (LinkageError | SecurityException hidden) {
            // Another member may name a class that is absent, which does not keep the row from being made.
            return List.of();
        }
    }
}
