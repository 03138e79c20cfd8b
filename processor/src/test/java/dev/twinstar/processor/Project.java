package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.runtime.Database;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A user's project on disk, in the package {@code app}, whose sources can be compiled together or one at a time. */
public final class Project {
    private static final String HEADER =
            "package app; import dev.twinstar.*; import java.util.*; import java.util.function.*;"
                    + " import java.util.stream.*; import dev.twinstar.runtime.Database; ";

    public final Path classes;
    private final Path sources;
    private String dependencies = System.getProperty("java.class.path");

    public Project(Path folder) throws IOException {
        classes = Files.createDirectories(folder.resolve("classes"));
        sources = Files.createDirectories(folder.resolve("sources"));
    }

    /** Puts another project's classes on the compiler's class path. */
    void dependOn(Project other) {
        dependencies = other.classes + File.pathSeparator + dependencies;
    }

    /** Gives the compiler's messages. */
    public List<String> compile(Map<String, String> bodies, String... options) throws IOException {
        return compile(new TwinstarProcessor(), bodies, options);
    }

    public List<String> compile(Processor processor, Map<String, String> bodies, String... options) throws IOException {
        return compile(processor, true, bodies, options);
    }

    /** Gives the messages of a compilation that must fail. */
    public List<String> failToCompile(Map<String, String> bodies) throws IOException {
        return compile(new TwinstarProcessor(), false, bodies);
    }

    private List<String> compile(Processor processor, boolean succeeds, Map<String, String> bodies, String... options)
            throws IOException {
        List<Path> files = new ArrayList<>();
        for (Map.Entry<String, String> body : bodies.entrySet()) {
            String header = body.getValue().startsWith("package ") ? "" : HEADER;
            files.add(Files.writeString(sources.resolve(body.getKey() + ".java"), header + body.getValue()));
        }
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of(
                "-d",
                classes.toString(),
                "-s",
                Files.createTempDirectory(sources, "generated").toString(),
                "-cp",
                classes + File.pathSeparator + dependencies));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<Object> messages = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null)) {
            JavaCompiler.CompilationTask task = compiler.getTask(
                    null, manager, messages, arguments, null, manager.getJavaFileObjectsFromPaths(files));
            task.setProcessors(List.of(processor));
            assertThat(task.call()).as("%s", messages.getDiagnostics()).isEqualTo(succeeds);
        }
        return messages.getDiagnostics().stream()
                .map(message -> message.getMessage(Locale.ROOT))
                .toList();
    }

    /** Each class's bytes, by its internal name. */
    public Map<String, byte[]> bytes() throws IOException {
        Map<String, byte[]> bytes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                String name = classes.relativize(file).toString().replace(File.separatorChar, '/');
                bytes.put(name.replace(".class", ""), Files.readAllBytes(file));
            }
        }
        return bytes;
    }

    public void write(Map<String, byte[]> bytes) throws IOException {
        for (Map.Entry<String, byte[]> each : bytes.entrySet()) {
            Files.write(classes.resolve(each.getKey() + ".class"), each.getValue());
        }
    }

    /** Some calls are never narrowed where Mockito can be seen, so it is hidden unless it is asked for. */
    public URLClassLoader loader(boolean mockito) throws IOException {
        return new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (!mockito && name.startsWith("org.mockito.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
    }

    /** Loads the classes afresh, and calls the static {@code run(Database)} of one. The SQL that it sends is added. */
    public Object run(String name, List<String> sent, String... setUp) throws Exception {
        try (URLClassLoader loader = loader(false);
                Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
                Statement statement = connection.createStatement()) {
            for (String sql : setUp) {
                statement.execute(sql);
            }
            Database database = Database.builder(connection)
                    .listener(event -> sent.add(event.sql()))
                    .build();
            return loader.loadClass("app." + name)
                    .getMethod("run", Database.class)
                    .invoke(null, database);
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(e.getCause());
        }
    }
}
