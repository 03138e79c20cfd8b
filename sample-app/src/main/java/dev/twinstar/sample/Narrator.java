package dev.twinstar.sample;

import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.runtime.StatementListener;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the tour. As the database's listener, it learns which statements each step sent. */
final class Narrator implements StatementListener {
    /** A bulk insert repeats its row of placeholders a hundred times or more. */
    private static final Pattern FURTHER_ROWS = Pattern.compile("(?s)(?<=\\?\\)), ?\\(\\?.*");

    private final PrintStream out;
    private final List<StatementEvent> sent = Collections.synchronizedList(new ArrayList<>());
    private int chapters;

    Narrator(PrintStream out) {
        this.out = out;
    }

    @Override
    public void onStatement(StatementEvent event) {
        sent.add(event);
    }

    void chapter(String title, String... pages) {
        String manual = Arrays.stream(pages).map(page -> "docs/" + page).collect(Collectors.joining(", "));
        out.printf("%n== %s. %s (%s)%n%n", ++chapters, title, manual);
    }

    void say(String text) {
        out.printf("%s%n%n", text);
    }

    void step(String title, Supplier<?> action) {
        out.println(title);
        printOutcome(action.get());
    }

    /** A step whose statements end in any order. They are sorted, so that every run prints the same. */
    void parallelStep(String title, Supplier<?> action) {
        out.println(title);
        Object result = action.get();
        sent.sort(Comparator.comparing(StatementEvent::method));
        printOutcome(result);
    }

    /** A step that runs the rule of a method such as {@code Stocktake.strangers}. */
    void rule(String title, String method, Supplier<?> action) {
        out.println(title);
        print("rule", SourceText.of(method).lines().map(String::strip));
        printOutcome(action.get());
    }

    /** A step that is meant to fail. Only the exception's class is shown, since each driver words its own message. */
    void refusal(String title, Class<? extends RuntimeException> expected, Supplier<?> action) {
        step(title, () -> {
            try {
                return action.get();
            } catch (RuntimeException e) {
                if (!expected.isInstance(e)) {
                    throw e;
                }
                return "throws " + expected.getSimpleName();
            }
        });
    }

    private void printOutcome(Object result) {
        String previous = "";
        for (StatementEvent event : sent) {
            if (!event.method().equals(previous)) {
                print("written", SourceText.of(event.method()).lines().map(String::strip));
            }
            previous = event.method();
            String sql = FURTHER_ROWS.matcher(event.sql()).replaceFirst(", ...");
            print("sent", sql.lines().filter(line -> !line.isBlank()).map(String::strip));
        }
        sent.clear();
        print("result", result instanceof Collection<?> rows ? rows.stream() : Stream.of(result));
        out.println();
    }

    private void print(String label, Stream<?> lines) {
        String text = lines.map(String::valueOf).collect(Collectors.joining(System.lineSeparator() + " ".repeat(11)));
        out.printf("  %-9s%s%n", label, text);
    }
}
