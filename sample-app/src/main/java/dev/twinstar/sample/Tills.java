package dev.twinstar.sample;

import dev.twinstar.Batch;
import dev.twinstar.Ordered;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.runtime.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;

/** The nightly job: it loads the file that each branch's till has left in a folder, and reports what sold. */
@Queries(schema = "db/schema.sql", converters = Money.AsCents.class)
interface Tills {
    record Sold(Sku sku, int quantity) {}

    record Seller(String name, long units) {}

    record Report(List<Seller> bestSellers) {}

    @Ordered({"loadAll", "bestSellers"})
    Report nightly(Path folder, Queue<String> rejected) throws IOException;

    @Parallel(value = "load(each files)", atOnce = 4)
    void loadAll(Path folder, Queue<String> rejected) throws IOException;

    default List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** A plan of its own, so that each file has its own inputs: {@code save} takes {@code sold}, which takes {@code lines}. */
    @Ordered("save")
    void load(Path file, Queue<String> rejected) throws IOException;

    @SuppressWarnings("StreamResourceLeak") // the plan closes it
    default Stream<String> lines(Path file) throws IOException {
        return Files.lines(file);
    }

    static Sold parse(String line) {
        String[] fields = line.split(";", -1);
        return new Sold(new Sku(fields[0]), Integer.parseInt(fields[1]));
    }

    @Rule(trap = "setAside", value = "[lines :> ?line]; parse(?line) :> Sold ?sku ?quantity")
    Stream<Sold> sold(Stream<String> lines, Path file, Queue<String> rejected);

    default void setAside(String line, RuleException failure, Path file, Queue<String> rejected) {
        String why = Objects.requireNonNull(failure.getCause()).getClass().getSimpleName();
        rejected.add(file.getFileName() + ": " + line + " (" + why + ")");
    }

    @Batch("INSERT INTO till_line (**) VALUES (:**)")
    void save(Stream<Sold> sold);

    @Query("SELECT ** FROM till_line")
    List<Sold> saved();

    @Query("SELECT ** FROM product")
    List<Product> products();

    @Rule("""
            [saved :> ?sku ?quantity];
            [products :> sku=?sku name=?name];
            [sum ?quantity :> ?units];
            [order ?units desc ?name];
            """)
    List<Seller> bestSellers();
}
