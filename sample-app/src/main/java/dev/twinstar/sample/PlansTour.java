package dev.twinstar.sample;

import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.runtime.Database;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Plans of each kind, and the handlers around one. */
record PlansTour(Database database, String url, Narrator narrator) {
    private static final LocalDate MONDAY = LocalDate.of(2026, 3, 9);

    void run() throws SQLException {
        narrator.chapter("Plans", "plans.md");
        Office office = new OfficeImpl(database);
        narrator.step("@Ordered: two reports share one query, with the columns of both", () -> page(office::reports));
        narrator.step(
                "@Sequential: reports before and after a delivery, between @When handlers that share an @Independent insert",
                () -> page(office::nightly));
        parallel();
    }

    private void parallel() throws SQLException {
        if (!Schema.isInstalledAt(url)) {
            narrator.say("@Parallel is left out, since each connection to this URL has a database of its own.");
            return;
        }
        try (HikariDataSource pool = Pools.ofFour(url)) {
            Office office =
                    new OfficeImpl(Database.builder(pool).listener(narrator).build());
            narrator.parallelStep(
                    "@Parallel(oneTrip = true): PostgreSQL gets both queries in one round trip; others run them as usual",
                    () -> office.headcount(MONDAY));

            Overlap overlap = new Overlap();
            Office watched = new OfficeImpl(
                    Database.builder(pool).listener(narrator).listener(overlap).build());
            narrator.parallelStep(
                    "@Parallel: three steps fill a dashboard. Two share a query, and each query has a connection from a pool",
                    () -> List.of(
                            watched.dashboard(MONDAY),
                            overlap.happened() ? "the two queries ran at once" : "the two queries took turns"));
        }
    }

    private static List<String> page(Consumer<List<String>> plan) {
        List<String> page = new ArrayList<>();
        plan.accept(page);
        return page;
    }
}
