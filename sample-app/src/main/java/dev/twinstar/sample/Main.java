package dev.twinstar.sample;

import dev.twinstar.runtime.Database;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.EnumSet;

/** A day in the shop. The one argument is the JDBC URL of a database that the shop may create its tables in. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws SQLException {
        run(args.length > 0 ? args[0] : "jdbc:h2:mem:shop", System.out);
    }

    public static void run(String url, PrintStream out) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Schema schema = new Schema(connection)) {
            schema.install();
            out.println("The shop, on " + connection.getMetaData().getDatabaseProductName() + "\n");
            Narrator narrator = new Narrator(out);
            Database database = Database.builder(connection).listener(narrator).build();
            browse(new CatalogueImpl(database), narrator);
            restock(new CatalogueImpl(database), narrator);
            meetCustomers(new CustomersImpl(database), narrator);
        }
    }

    private static void browse(Catalogue catalogue, Narrator narrator) {
        narrator.step("The record names the columns", () -> catalogue.find(new Sku("HAR-250")));
        narrator.step(
                "A set is an IN list", () -> catalogue.inCategories(EnumSet.of(Category.BREWER, Category.GRINDER)));
        narrator.step("A Java expression is compiled in, and bound", () -> catalogue.search("  ESPRESSO "));
    }

    private static void restock(Catalogue catalogue, Narrator narrator) {
        Sku sku = new Sku("HUE-250");
        narrator.step("The marker writes a record", () -> {
            catalogue.add(new Product(sku, "Huehuetenango, 250 g", Category.COFFEE, new Money(1150), 0));
            return "added";
        });
        narrator.step(
                "In a SET list it leaves the id out",
                () -> catalogue.save(new Product(sku, "Huehuetenango, 250 g", Category.COFFEE, new Money(1090), 24)));
    }

    private static void meetCustomers(Customers customers, Narrator narrator) {
        narrator.step("Parameters can go by position", () -> customers.withEmail("zoe@example.com"));
        narrator.step("The marker gives only the columns that the list lacks", () -> customers.best(2));
    }
}
