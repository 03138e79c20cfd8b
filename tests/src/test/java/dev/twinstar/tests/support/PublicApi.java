package dev.twinstar.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a module's public types and members to the list in its {@code api.txt}, and its public types to having Javadoc. */
public final class PublicApi {
    private static final Pattern DOCUMENTED = Pattern.compile("\\*/\\R(@.*\\R| .*\\R)*public ");

    private PublicApi() {}

    /** With {@code -Dapi.add=true}, what is new is written to the list. Nothing is ever taken from it. */
    public static void check(String moduleFolder) throws IOException, ClassNotFoundException {
        Path module = Path.of(moduleFolder);
        SortedSet<String> actual = read(module.resolve("src/main/java"));
        Path list = module.resolve("api.txt");
        List<String> pinned = Files.exists(list) ? Files.readAllLines(list) : List.of();

        assertThat(pinned)
                .as("What programs may rely on, and %s no longer has", module)
                .filteredOn(line -> !actual.contains(line))
                .isEmpty();
        if (Boolean.getBoolean("api.add")) {
            Files.writeString(list, String.join("\n", actual) + "\n");
        } else {
            assertThat(actual)
                    .as("Newly public in %s. Hide it, or promise it for ever with -Dapi.add=true", module)
                    .filteredOn(line -> !pinned.contains(line))
                    .isEmpty();
        }
    }

    private static SortedSet<String> read(Path sources) throws IOException, ClassNotFoundException {
        SortedSet<String> lines = new TreeSet<>();
        try (Stream<Path> files = Files.walk(sources)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = sources.relativize(file).toString().replace(File.separatorChar, '.');
                if (name.contains(".internal.") || name.endsWith("-info.java")) {
                    continue;
                }
                Class<?> type =
                        Class.forName(name.replaceFirst("\\.java$", ""), false, PublicApi.class.getClassLoader());
                if (isVisible(type.getModifiers())) {
                    assertThat(Files.readString(file)).as("Javadoc of %s", type).containsPattern(DOCUMENTED);
                    describe(type, lines);
                }
            }
        }
        return lines;
    }

    private static void describe(Class<?> type, Set<String> lines) {
        List<String> facts = new ArrayList<>();
        facts.add("is " + Modifier.toString(type.getModifiers()) + variables(type.getTypeParameters()));
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .filter(parent -> !List.of(Object.class, Record.class, java.lang.annotation.Annotation.class)
                        .contains(parent))
                .forEach(parent -> facts.add("extends " + parent.getTypeName()));
        if (type.isAnnotation()) {
            facts.add("is kept in " + type.getAnnotation(Retention.class).value());
            Arrays.stream(type.getAnnotation(Target.class).value()).forEach(place -> facts.add("goes on " + place));
        }
        Stream.of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .<Member>flatMap(Arrays::stream)
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .forEach(member -> facts.add(describe(member)));
        facts.forEach(fact -> lines.add(shortened(type.getName() + ": " + fact)));
        Arrays.stream(type.getDeclaredClasses())
                .filter(nested -> isVisible(nested.getModifiers()))
                .forEach(nested -> describe(nested, lines));
    }

    private static String describe(Member member) {
        String modifiers =
                Modifier.toString(member.getModifiers() & (Modifier.PROTECTED | Modifier.STATIC | Modifier.ABSTRACT));
        if (member instanceof Field field) {
            return (field.getName() + " " + field.getGenericType().getTypeName() + " " + modifiers).strip();
        }
        Executable executable = (Executable) member;
        String text = (member instanceof Method ? member.getName() : "new")
                + variables(executable.getTypeParameters())
                + "(" + names(executable.getGenericParameterTypes()) + (executable.isVarArgs() ? "...)" : ")");
        if (member instanceof Method method) {
            Object preset = method.getDefaultValue();
            text += " " + method.getGenericReturnType().getTypeName()
                    + (preset == null ? "" : " = " + Arrays.deepToString(new Object[] {preset}));
        }
        Type[] thrown = executable.getGenericExceptionTypes();
        return (text + (thrown.length == 0 ? "" : " throws " + names(thrown)) + " " + modifiers).strip();
    }

    private static String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Arrays.stream(variables)
                        .map(variable -> variable.getName() + " extends " + names(variable.getBounds()))
                        .collect(Collectors.joining(", ", "<", ">"));
    }

    private static String names(Type[] types) {
        return Arrays.stream(types).map(Type::getTypeName).collect(Collectors.joining(", "));
    }

    private static String shortened(String line) {
        return line.replaceAll("\\bjava(\\.[a-z]+)+\\.|\\bdev\\.twinstar\\.", "")
                .replace(" extends Object", "");
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
