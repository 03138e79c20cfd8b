package dev.twinstar.sample;

import dev.twinstar.Independent;
import dev.twinstar.Ordered;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Sequential;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.When;
import java.time.LocalDate;
import java.util.List;

@Queries(schema = "db/schema.sql", converters = Money.AsCents.class)
interface Office {
    @Query("SELECT ** FROM product ORDER BY sku")
    List<Product> products();

    default void low(List<Product> products, List<String> page) {
        List<String> names = products.stream()
                .filter(product -> product.stock() < 5)
                .map(Product::name)
                .toList();
        page.add("Low: " + (names.isEmpty() ? "nothing" : String.join(", ", names)));
    }

    default Money stockValue(List<Product> products) {
        return new Money(products.stream()
                .mapToLong(product -> product.stock() * product.price().cents())
                .sum());
    }

    default void worth(Money stockValue, List<String> page) {
        page.add("Worth: " + stockValue);
    }

    @Ordered({"low", "worth"})
    void reports(List<String> page);

    @Update("UPDATE product SET stock = stock + 10 WHERE stock < 5")
    void deliver();

    @When(before = "begun", success = "saved")
    @Transaction
    @Sequential({"reports", "deliver", "reports"})
    void nightly(List<String> page);

    @Independent
    @Update(value = "INSERT INTO job_run (job) VALUES ('nightly')", keys = "id")
    long newRun();

    default void begun(long newRun, List<String> page) {
        page.add("Run " + newRun + " begins");
    }

    default void saved(long newRun, List<String> page) {
        page.add("Run " + newRun + " is saved");
    }

    @Query("SELECT count(*) FROM purchase WHERE placed_on >= :since")
    int purchases(LocalDate since);

    default int bags(List<Product> products) {
        return products.stream()
                .filter(product -> product.category() == Category.COFFEE)
                .mapToInt(Product::stock)
                .sum();
    }

    record Dashboard(int purchases, int bags, Money stockValue) {}

    @Parallel
    Dashboard dashboard(LocalDate since);

    @Query("SELECT count(*) FROM customer")
    int customers();

    record Headcount(int customers, int purchases) {}

    @Parallel(oneTrip = true)
    Headcount headcount(LocalDate since);
}
