package dev.twinstar.sample;

import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.runtime.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Plans and rules together, in a job that loads a folder of files. */
record NightlyTour(String url, Narrator narrator) {
    /** A line is a product and how many were sold. Two lines are broken. */
    private static final Map<String, String> FILES = Map.of(
            "ghent.csv", "HAR-250;3\nDRP-002;1\n",
            "leeds.csv", "ESP-500;4\nHAR-250;2\n",
            "lyon.csv", "HAR-250;5\nESP-500;two\nGRD-001;1\n",
            "malmo.csv", "DRP-002;5\n",
            "porto.csv", "HAR-250\nESP-500;2\n",
            "turin.csv", "HAR-250;4\n");

    void run() throws SQLException {
        narrator.chapter("A nightly job", "plans.md", "rules.md");
        if (!Schema.isInstalledAt(url)) {
            narrator.say("The job is left out, since each connection to this URL has a database of its own.");
            return;
        }
        Progress progress = new Progress();
        Queue<String> rejected = new ConcurrentLinkedQueue<>();
        try (HikariDataSource pool = Pools.ofFour(url)) {
            Tills tills = new TillsImpl(Database.builder(pool)
                    .listener(narrator)
                    .stepListener(progress)
                    .build());
            narrator.parallelStep(
                    "A plan streams six files into a table, four at a time, and a rule puts the best sellers in order",
                    () -> overFolder(tills, rejected).bestSellers());
        }
        narrator.step("A step listener drew the progress", progress::lines);
        narrator.step(
                "A rule's trap set the bad lines aside",
                () -> rejected.stream().sorted().toList());
    }

    private static Tills.Report overFolder(Tills tills, Queue<String> rejected) {
        try {
            Path folder = Files.createTempDirectory("tills");
            try {
                for (Map.Entry<String, String> file : FILES.entrySet()) {
                    Files.writeString(folder.resolve(file.getKey()), file.getValue());
                }
                return tills.nightly(folder, rejected);
            } finally {
                for (Path file : tills.files(folder)) {
                    Files.delete(file);
                }
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
