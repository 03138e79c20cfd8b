package dev.twinstar.sample;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import java.sql.Statement;

/** The statements, held against the schema file and against the database. */
record ChecksTour(Database database, Narrator narrator) {
    void run() {
        narrator.chapter("Checks", "checks.md", "diagnostics.md");
        narrator.say("The compiler checked the SQL against db/schema.sql. Misspell a column in Catalogue.java to see.");
        narrator.step("verify has the database itself prepare the statements, and runs none", this::verify);

        database.withConnection(connection -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute("ALTER TABLE bag RENAME COLUMN sku TO product_sku");
            }
        });
        narrator.refusal(
                "Once a column is renamed behind the program's back, it notices",
                DatabaseException.class,
                this::verify);
    }

    private String verify() {
        CatalogueImpl.verify(database);
        CustomersImpl.verify(database);
        SalesImpl.verify(database);
        WarehouseImpl.verify(database);
        OfficeImpl.verify(database);
        StocktakeImpl.verify(database);
        return "no fault";
    }
}
