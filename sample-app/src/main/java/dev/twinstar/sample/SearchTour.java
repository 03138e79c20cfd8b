package dev.twinstar.sample;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.sample.Catalogue.Filter;
import java.util.Optional;

/** Statements that take their shape at run time. The strings are what a search screen would send. */
record SearchTour(Database database, Narrator narrator) {
    void run() {
        Catalogue catalogue = new CatalogueImpl(database);
        Filter none = new Filter(Optional.empty(), Optional.empty());
        Filter coffee = new Filter(Optional.of(Category.COFFEE), Optional.empty());

        narrator.chapter("Run-time statements", "dynamic.md");
        narrator.step(
                "A search screen: no filters, and the second page by name",
                () -> catalogue.browse("product", none, Sort.parse("name"), Paging.of(1, 2)));
        narrator.step(
                "The same screen over another table, with a filter, dearest first",
                () -> catalogue.browse("retired_product", coffee, Sort.parse("-price,name"), Paging.of(0, 2)));
        narrator.refusal(
                "A sort key that is no component, here \"1; DROP TABLE product\", is refused and nothing is sent",
                IllegalArgumentException.class,
                () -> catalogue.browse("product", none, Sort.parse("1; DROP TABLE product"), Paging.of(0, 2)));
        narrator.step(
                "An Sql is text that the program trusts; its values are still bound",
                () -> catalogue.where(Sql.of("stock < :few").bind("few", 5)));
    }
}
