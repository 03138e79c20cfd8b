package dev.twinstar.sample;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Queries(schema = "db/schema.sql", converters = Money.AsCents.class)
interface Catalogue {
    @Query("SELECT ** FROM product WHERE sku = :sku")
    Optional<Product> find(Sku sku);

    @Query("SELECT ** FROM product WHERE category IN (:categories) ORDER BY price_cents")
    List<Product> inCategories(Set<Category> categories);

    @Query("SELECT ** FROM product WHERE lower(name) LIKE :{'%' + text.strip().toLowerCase() + '%'} ORDER BY name")
    List<Product> search(String text);

    @Update("INSERT INTO product (**) VALUES (:**)")
    int add(Product product);

    @Update("UPDATE product SET ** = :** WHERE sku = :product.sku")
    boolean save(Product product);

    record Filter(Optional<Category> category, Optional<Money> atMost) {}

    @Query("""
            SELECT ** FROM ${table} WHERE stock >= 0
            [[ AND category = :category ]]
            [[ AND price_cents <= :atMost ]]
            ORDER BY ${sort}""")
    Page<Product> browse(String table, Filter filter, Sort<Product> sort, Paging paging);

    @Query("SELECT ** FROM product WHERE ${condition} ORDER BY sku")
    List<Product> where(Sql condition);
}
