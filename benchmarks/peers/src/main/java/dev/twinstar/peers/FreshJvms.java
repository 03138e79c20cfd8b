package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipFile;

/** Times {@link FirstRow} from outside, from before the process exists until it says that it has its row. */
final class FreshJvms {
    private FreshJvms() {}

    static Outcome measure(Case test, String url, List<Library> libraries, int rounds)
            throws IOException, InterruptedException {
        String classPath = classPathWithoutOtherDrivers();
        // The checks have read every library's jars, and this reads the rest into the system's cache.
        nanosToFirstRow(classPath, url, Library.JDBC);
        Map<Library, List<Double>> nanos = new EnumMap<>(Library.class);
        List<Library> order = new ArrayList<>(libraries);
        Random random = new Random(0);
        for (int round = 0; round < rounds; round++) {
            Collections.shuffle(order, random);
            for (Library library : order) {
                // Another JVM is a copy already, and defining one would cost time.
                double time = nanosToFirstRow(classPath, url, library.isByHand() ? Library.JDBC : library);
                nanos.computeIfAbsent(library, unused -> new ArrayList<>()).add(time);
            }
        }
        List<Double> baseline = nanos.getOrDefault(Library.JDBC, List.of());
        Map<Library, Ratio> ratios = new EnumMap<>(Library.class);
        nanos.forEach((library, times) -> ratios.put(library, Ratio.between(times, baseline)));
        return new Outcome(test, Map.of(Metric.TIME, new Figures(baseline, ratios)));
    }

    private static double nanosToFirstRow(String classPath, String url, Library library)
            throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Duser.timezone=UTC",
                        "-Dorg.jooq.no-logo=true",
                        "-Dorg.jooq.no-tips=true",
                        "-classpath",
                        classPath,
                        FirstRow.class.getName(),
                        url,
                        library.name())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        long start = System.nanoTime();
        Process process = command.start();
        try (BufferedReader output = process.inputReader()) {
            boolean done = output.lines().anyMatch(FirstRow.DONE::equals);
            long nanos = System.nanoTime() - start;
            if (process.waitFor() != 0 || !done) {
                throw new IllegalStateException(library.title() + " failed in a fresh JVM");
            }
            return (double) nanos;
        } finally {
            process.destroy();
        }
    }

    /** {@code DriverManager} loads every driver that it finds, which would pad the baseline and flatter all ratios. */
    private static String classPathWithoutOtherDrivers() throws IOException {
        List<String> kept = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!isOtherDriver(entry)) {
                kept.add(entry);
            }
        }
        return String.join(File.pathSeparator, kept);
    }

    private static boolean isOtherDriver(String entry) throws IOException {
        if (!Files.isRegularFile(Path.of(entry))) {
            return false;
        }
        try (ZipFile jar = new ZipFile(entry)) {
            return jar.getEntry("META-INF/services/java.sql.Driver") != null
                    && jar.getEntry("org/h2/Driver.class") == null;
        }
    }
}
