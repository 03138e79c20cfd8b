package dev.twinstar.sample;

import dev.twinstar.runtime.Database;
import java.time.LocalDate;

/** Records within records, and row types that the caller chooses. */
record RowsTour(Database database, Narrator narrator) {
    void run() {
        Customers customers = new CustomersImpl(database);
        Sales sales = new SalesImpl(database);

        narrator.chapter("Rows", "rows.md", "nested.md");
        narrator.step(
                "An embedded record has its columns behind a prefix", () -> customers.withEmail("zoe@example.com"));
        narrator.step(
                "One join gives each purchase its customer and a list of its lines",
                () -> sales.since(LocalDate.of(2026, 3, 1)));
        narrator.step(
                "With a RowType, the caller chooses the record",
                () -> customers.everyone(Customers_ContactRowType.INSTANCE));
    }
}
