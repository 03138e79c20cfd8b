package dev.twinstar.spark;

import dev.twinstar.Queries;
import dev.twinstar.RowsOf;
import dev.twinstar.Rule;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Rules whose comparisons are Spark's, beside Java that counts its calls. */
@Queries
interface Filters {
    AtomicInteger CALLS = new AtomicInteger();

    record Sale(
            int id,
            String shop,
            Cases.Size size,
            Double weight,
            BigDecimal price,
            LocalDate day,
            Instant paid,
            LocalDateTime packed,
            Boolean gift) {}

    record Share(String shop, int share, int twice) {}

    static int counted(int value) {
        CALLS.incrementAndGet();
        return value;
    }

    String RECENT = """
            [sales :> id=?result shop="north" size=SMALL day=?day price=?price];
            ?day.isAfter(from) && ?price.compareTo(BigDecimal.TEN) < 0;
            ?result >= first;
            """;

    @Rule(RECENT)
    List<Integer> recent(List<Sale> sales, LocalDate from, long first);

    @Rule(RECENT)
    @RowsOf(Integer.class)
    Dataset<Row> recentOnSpark(@RowsOf(Sale.class) Dataset<Row> sales, LocalDate from, long first);

    String MIXED = """
            [sales :> id=?result shop=!shop size=!size weight=?weight gift=?gift];
            0 <= ?weight && ?result % 7 != 0 && (!?gift || !size == Cases.Size.LARGE || Objects.equals(!shop, shop2) && ?result < 9)
            """;

    @Rule(MIXED)
    @SuppressWarnings("twinstar:LooksNegated")
    List<Integer> mixed(List<Sale> sales, String shop2);

    @Rule(MIXED)
    @RowsOf(Integer.class)
    @SuppressWarnings("twinstar:LooksNegated")
    Dataset<Row> mixedOnSpark(@RowsOf(Sale.class) Dataset<Row> sales, String shop2);

    String LOOKALIKES = """
            [sales :> id=?result price=?price]; ?result > 4 && ?result < 6 ? false : true; ?result >> 1 < 3.5;
            !?price.toString().equals("1.00"); ?result < 2 && ?result > 0 || ?result % 2 == 0""";

    @Rule(LOOKALIKES)
    List<Integer> lookalikes(List<Sale> sales);

    @Rule(LOOKALIKES)
    @RowsOf(Integer.class)
    Dataset<Row> lookalikesOnSpark(@RowsOf(Sale.class) Dataset<Row> sales);

    @Rule("[sales :> id=?result day=?day]; from != null && ?day.isAfter(from)")
    @RowsOf(Integer.class)
    Dataset<Row> guarded(@RowsOf(Sale.class) Dataset<Row> sales, LocalDate from);

    @Rule("""
            [sales :> id=?id shop=?shop]; ?id % 2 == 0; counted(12 / ((?id + 1) % 2)) :> int ?share; ?share > 1;
            ?share * 2 :> ?twice""")
    @RowsOf(Share.class)
    Dataset<Row> shares(@RowsOf(Sale.class) Dataset<Row> sales);

    @Rule("[left :> ?result]; [not right :> id=?result shop=?shop]; counted(?shop.length()) > ?result")
    @RowsOf(Integer.class)
    Dataset<Row> unmatched(@RowsOf(Integer.class) Dataset<Row> left, @RowsOf(Sale.class) Dataset<Row> right);
}
