package dev.twinstar.tests.support;

import dev.twinstar.Dialect;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Checks statements against a schema with the packaged processor, as a user's compiler would. */
public final class SchemaCompiler {
    private static final Pattern PARAMETER = Pattern.compile(" :p\\b");

    private SchemaCompiler() {}

    /** The first error of each statement that has one. */
    public static Map<String, String> errors(Path schema, Dialect dialect, List<String> statements, String... options)
            throws IOException {
        return messages(Diagnostic.Kind.ERROR, schema, dialect, statements, options);
    }

    /** The first message of a kind for each statement that has one. A statement may use the String {@code :p}. */
    public static Map<String, String> messages(
            Diagnostic.Kind kind, Path schema, Dialect dialect, List<String> statements, String... options)
            throws IOException {
        StringBuilder source = new StringBuilder(
                "import dev.twinstar.*; @Queries(dialect = Dialect.%s, schema = \"%s\") interface Checked {"
                        .formatted(dialect, schema.getFileName()));
        for (int i = 0; i < statements.size(); i++) {
            String literal = statements.get(i).replace("\\", "\\\\").replace("\"", "\\\"");
            source.append("\n@Update(\"%s\") void run%d(%s);"
                    .formatted(literal, i, PARAMETER.matcher(literal).find() ? "String p" : ""));
        }
        Path folder = Files.createTempDirectory("twinstar-");
        Path file = Files.writeString(folder.resolve("Checked.java"), source + "}");
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        try (StandardJavaFileManager files =
                javac.getStandardFileManager(messages, Locale.ROOT, StandardCharsets.UTF_8)) {
            List<String> arguments = new ArrayList<>(List.of(options));
            arguments.addAll(List.of(
                    "-proc:only",
                    "-Xmaxerrs",
                    "9999",
                    "-cp",
                    Jars.library(),
                    "-processorpath",
                    Jars.processorPath(),
                    "-Atwinstar.resources=" + schema.getParent(),
                    "-d",
                    folder.toString()));
            javac.getTask(null, files, messages, arguments, null, files.getJavaFileObjects(file))
                    .call();
            return byStatement(kind, messages, statements);
        } finally {
            Server.delete(folder);
        }
    }

    private static Map<String, String> byStatement(
            Diagnostic.Kind kind, DiagnosticCollector<JavaFileObject> messages, List<String> statements) {
        Map<String, String> errors = new LinkedHashMap<>();
        for (Diagnostic<?> message : messages.getDiagnostics()) {
            if (message.getKind() == kind) {
                int index = (int) message.getLineNumber() - 2;
                errors.putIfAbsent(
                        index < 0 ? "the interface" : statements.get(index),
                        message.getMessage(Locale.ROOT).lines().findFirst().orElseThrow());
            }
        }
        return errors;
    }
}
