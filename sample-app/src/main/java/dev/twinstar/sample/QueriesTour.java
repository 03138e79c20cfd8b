package dev.twinstar.sample;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.NoRowException;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Queries, their parameters, and the columns that each caller fetches. */
record QueriesTour(Database database, Narrator narrator) {
    void run() {
        queries(new CatalogueImpl(database), new CustomersImpl(database), new SalesImpl(database));
        narrowing(new CatalogueImpl(database));
    }

    private void queries(Catalogue catalogue, Customers customers, Sales sales) {
        narrator.chapter("Queries and parameters", "queries.md", "parameters.md", "types.md");
        narrator.step(
                "** stands for the record's columns. Sku is a @Scalar, and Money has a converter",
                () -> catalogue.find(new Sku("HAR-250")));
        narrator.step("The marker gives only the columns that the list lacks", () -> customers.best(2));
        narrator.step(
                "A set is an IN list", () -> catalogue.inCategories(EnumSet.of(Category.BREWER, Category.GRINDER)));
        narrator.step("A Java expression is compiled in, and bound", () -> catalogue.search("  ESPRESSO "));
        narrator.refusal(
                "A missing row is an exception, unless the method allows for none",
                NoRowException.class,
                () -> customers.withEmail("nobody@example.com"));
        narrator.step("A Stream reads through a cursor; this one is added up", () -> {
            try (Stream<Money> amounts = sales.amounts()) {
                return new Money(amounts.mapToLong(Money::cents).sum());
            }
        });
    }

    private void narrowing(Catalogue catalogue) {
        narrator.chapter("Narrowing", "narrowing.md");
        Set<Category> all = EnumSet.allOf(Category.class);
        narrator.step(
                "A caller that reads only names fetches only names",
                () -> catalogue.inCategories(all).stream()
                        .map(Product::name)
                        .limit(2)
                        .toList());
        narrator.step(
                "Another caller of the same query reads category and stock, and fetches those",
                () -> catalogue.inCategories(all).stream()
                        .collect(Collectors.groupingBy(
                                Product::category, TreeMap::new, Collectors.summingInt(Product::stock))));
    }
}
