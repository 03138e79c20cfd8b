package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks that the contenders agree in every case, then times them, and reports each as a ratio to JDBC by hand.
 *
 * <pre>mvn -q -Pbenchmarks -pl benchmarks/peers -am package -DskipTests -Dpeers=measure</pre>
 *
 * {@link Options} lists what else the command takes. Progress goes to standard error, and the tables to standard output.
 */
public final class Comparison {
    private static final Path TARGET = Path.of("target");

    private Comparison() {}

    public static void main(String[] args) throws Exception {
        Options options = Options.fromSystemProperties();
        try (Databases databases = new Databases()) {
            for (Case test : options.cases()) {
                check(test, databases.url(test.db()), options.librariesIn(test));
            }
            if (options.mode() == Options.Mode.MEASURE) {
                measure(options, databases);
            }
        }
    }

    private static void check(Case test, String url, List<Library> libraries) throws Exception {
        SameRows.check(test, url, libraries);
        if (test.workload() != Workload.INSERT) {
            ColumnsSent.check(test, url);
        }
        System.err.println("Checked: " + test.title());
    }

    private static void measure(Options options, Databases databases) throws Exception {
        Files.createDirectories(TARGET);
        List<Outcome> outcomes = new ArrayList<>();
        for (Case test : options.cases()) {
            long start = System.nanoTime();
            String url = databases.url(test.db());
            List<Library> libraries = options.librariesIn(test);
            int forks = options.forks().orElse(test.workload().forks());
            outcomes.add(
                    test.workload() == Workload.START
                            ? FreshJvms.measure(test, url, libraries, forks)
                            : JmhForks.measure(
                                    test,
                                    url,
                                    libraries,
                                    forks,
                                    TARGET.resolve("jmh-" + Options.spelling(test) + ".log")));
            System.err.println("Measured in " + (System.nanoTime() - start) / 1_000_000_000 + " s: " + test.title());
            // Written after each case, so that a failure loses only its own.
            Files.writeString(TARGET.resolve("peers.md"), Tables.markdown(outcomes));
            Files.writeString(TARGET.resolve("peers.svg"), Chart.svg(outcomes));
        }
        System.out.print(Tables.markdown(outcomes));
    }
}
