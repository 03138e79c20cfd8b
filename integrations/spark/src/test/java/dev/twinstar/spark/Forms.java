package dev.twinstar.spark;

import dev.twinstar.Queries;
import dev.twinstar.RowsOf;
import dev.twinstar.Rule;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Orders, distinct values and unions, over the types that the random rules lack. */
@Queries
interface Forms {
    record Item(int id, Cases.Code code, Cases.Size size, UUID key, Double weight, BigDecimal price) {}

    record Counts(long codes, long weights, String prices) {}

    String BY_SIZE_AND_CODE = "[items :> id=?result size=!size code=!code]; [order !size desc !code ?result]";

    @Rule(BY_SIZE_AND_CODE)
    List<Integer> bySizeAndCode(List<Item> items);

    @Rule(BY_SIZE_AND_CODE)
    @RowsOf(Integer.class)
    Dataset<Row> bySizeAndCodeOnSpark(@RowsOf(Item.class) Dataset<Row> items);

    String BY_WEIGHT_AND_KEY = "[items :> id=?result weight=!weight key=?key]; [order !weight ?key]; [limit count]";

    @Rule(BY_WEIGHT_AND_KEY)
    List<Integer> byWeightAndKey(List<Item> items, long count);

    @Rule(BY_WEIGHT_AND_KEY)
    @RowsOf(Integer.class)
    Dataset<Row> byWeightAndKeyOnSpark(@RowsOf(Item.class) Dataset<Row> items, long count);

    String DEAREST =
            "[items :> id=?result size=!size price=?price]; [top 2 per !size by ?price desc ?result]; [order !size]";

    @Rule(DEAREST)
    List<Integer> dearest(List<Item> items);

    @Rule(DEAREST)
    @RowsOf(Integer.class)
    Dataset<Row> dearestOnSpark(@RowsOf(Item.class) Dataset<Row> items);

    String COUNTS = """
            [items :> code=!code weight=!weight price=?price]; ?price.stripTrailingZeros() :> BigDecimal ?bare;
            [count distinct !code :> ?codes]; [count distinct !weight :> ?weights];
            [sum distinct ?bare :> ?sum]; [avg distinct ?bare :> ?mean]; ?sum + " " + ?mean :> ?prices""";

    @Rule(COUNTS)
    List<Counts> counts(List<Item> items);

    @Rule(COUNTS)
    @RowsOf(Counts.class)
    Dataset<Row> countsOnSpark(@RowsOf(Item.class) Dataset<Row> items);

    @Rule("[items :> id=?id]; Filters.counted(?id) :> ?result; [order ?result desc]")
    @RowsOf(Integer.class)
    Dataset<Row> descending(@RowsOf(Item.class) Dataset<Row> items);

    @Rule("[items :> price=?result]; ?result.intValue() > 8")
    @Rule("[prices :> ?result]")
    @RowsOf(BigDecimal.class)
    Dataset<Row> allPrices(@RowsOf(Item.class) Dataset<Row> items, @RowsOf(BigDecimal.class) Dataset<Row> prices);

    @Rule("[keys :> ?a]; [pairs :> ?a ?b]; 12 / Filters.counted(?b) :> ?result")
    @RowsOf(Integer.class)
    Dataset<Row> quotients(@RowsOf(Integer.class) Dataset<Row> keys, @RowsOf(Cases.Pair.class) Dataset<Row> pairs);
}
