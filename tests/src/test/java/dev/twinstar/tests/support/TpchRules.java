package dev.twinstar.tests.support;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;

/**
 * The 22 queries of TPC-H as rules, numbered as there. A subquery is a rule of its own. The components of each result
 * are in the order of the query's columns.
 */
@Queries
public interface TpchRules {
    default List<TpchData.LineItem> lineItems(TpchData data) {
        return data.lineItems();
    }

    default List<TpchData.Order> orders(TpchData data) {
        return data.orders();
    }

    default List<TpchData.Customer> customers(TpchData data) {
        return data.customers();
    }

    default List<TpchData.Part> parts(TpchData data) {
        return data.parts();
    }

    default List<TpchData.PartSupp> partSupps(TpchData data) {
        return data.partSupps();
    }

    default List<TpchData.Supplier> suppliers(TpchData data) {
        return data.suppliers();
    }

    default List<TpchData.Nation> nations(TpchData data) {
        return data.nations();
    }

    default List<TpchData.Region> regions(TpchData data) {
        return data.regions();
    }

    static BigDecimal net(BigDecimal price, BigDecimal discount) {
        return price.multiply(BigDecimal.ONE.subtract(discount));
    }

    /** Whether a date is in so many months, counted from the start of the given one. */
    static boolean within(LocalDate date, int year, int month, int months) {
        LocalDate start = LocalDate.of(year, month, 1);
        return !date.isBefore(start) && date.isBefore(start.plusMonths(months));
    }

    record Pricing(
            String flag,
            String status,
            long units,
            BigDecimal gross,
            BigDecimal discounted,
            BigDecimal charged,
            double meanUnits,
            BigDecimal meanPrice,
            BigDecimal meanDiscount,
            long count) {}

    @Rule("""
            [lineItems :> returnFlag=?flag lineStatus=?status shipDate=?shipped
                    quantity=?quantity extendedPrice=?price discount=?discount tax=?tax];
            !?shipped.isAfter(last);
            net(?price, ?discount) :> ?net;
            [sum ?quantity :> ?units];
            [sum ?price :> ?gross];
            [sum ?net :> ?discounted];
            [sum ?net.multiply(BigDecimal.ONE.add(?tax)) :> ?charged];
            [avg ?quantity :> ?meanUnits];
            [avg ?price :> ?meanPrice];
            [avg ?discount :> ?meanDiscount];
            [count :> ?count];
            [order ?flag ?status];
            """)
    List<Pricing> query1(TpchData data, LocalDate last);

    record Offer(long part, BigDecimal cost) {}

    @Rule("""
            [partSupps :> partKey=?part suppKey=?supplier supplyCost=?asked];
            [suppliers :> suppKey=?supplier nationKey=?nation];
            [nations :> nationKey=?nation regionKey=?region];
            [regions :> ?region "EUROPE"];
            [min ?asked :> ?cost];
            """)
    List<Offer> lowestCosts(TpchData data);

    record CheapestSupplier(
            BigDecimal balance,
            String name,
            String country,
            long part,
            String maker,
            String address,
            String phone,
            String comment) {}

    @Rule("""
            [partSupps :> partKey=?part suppKey=?supplier supplyCost=?cost];
            [parts :> partKey=?part size=15 type=?type mfgr=?maker];
            ?type.endsWith("BRASS");
            [lowestCosts :> ?part ?cost];
            [suppliers :> ?supplier ?name ?address ?nation ?phone ?balance ?comment];
            [nations :> ?nation ?country ?region];
            [regions :> ?region "EUROPE"];
            [order ?balance desc ?country ?name ?part];
            [limit 100];
            """)
    List<CheapestSupplier> query2(TpchData data);

    record Unshipped(long order, BigDecimal revenue, LocalDate ordered, int priority) {}

    @Rule("""
            [lineItems :> orderKey=?order shipDate=?shipped extendedPrice=?price discount=?discount];
            [orders :> orderKey=?order custKey=?customer orderDate=?ordered shipPriority=?priority];
            [customers :> custKey=?customer mktSegment=segment];
            ?ordered.isBefore(day);
            ?shipped.isAfter(day);
            [sum net(?price, ?discount) :> ?revenue];
            [order ?revenue desc ?ordered];
            [limit 10];
            """)
    List<Unshipped> query3(TpchData data, String segment, LocalDate day);

    record LateOrders(String priority, long count) {}

    @Rule("""
            [orders :> orderKey=?order orderDate=?ordered orderPriority=?priority];
            within(?ordered, 1993, 7, 3);
            [exists lineItems :> orderKey=?order commitDate=?due receiptDate=?received];
            ?received.isAfter(?due);
            [count :> ?count];
            [order ?priority];
            """)
    List<LateOrders> query4(TpchData data);

    record LocalRevenue(String country, BigDecimal revenue) {}

    @Rule("""
            [lineItems :> orderKey=?order suppKey=?supplier extendedPrice=?price discount=?discount];
            [orders :> orderKey=?order custKey=?customer orderDate=?ordered];
            within(?ordered, 1994, 1, 12);
            [customers :> custKey=?customer nationKey=?nation];
            [suppliers :> suppKey=?supplier nationKey=?nation];
            [nations :> ?nation ?country ?region];
            [regions :> ?region "ASIA"];
            [sum net(?price, ?discount) :> ?revenue];
            [order ?revenue desc];
            """)
    List<LocalRevenue> query5(TpchData data);

    @Rule("""
            [lineItems :> shipDate=?shipped quantity=?quantity extendedPrice=?price discount=?discount];
            within(?shipped, 1994, 1, 12) && ?quantity < 24;
            ?discount.compareTo(new BigDecimal("0.05")) >= 0 && ?discount.compareTo(new BigDecimal("0.07")) <= 0;
            [sum ?price.multiply(?discount) :> ?result];
            """)
    BigDecimal query6(TpchData data);

    record Trade(String from, String to, int year, BigDecimal revenue) {}

    @Rule("""
            [lineItems :> orderKey=?order suppKey=?supplier shipDate=?shipped extendedPrice=?price discount=?discount];
            within(?shipped, 1995, 1, 24);
            [suppliers :> suppKey=?supplier nationKey=?exporter];
            [nations :> nationKey=?exporter name=?from];
            [orders :> orderKey=?order custKey=?customer];
            [customers :> custKey=?customer nationKey=?importer];
            [nations :> nationKey=?importer name=?to];
            ?from.equals("FRANCE") && ?to.equals("GERMANY") || ?from.equals("GERMANY") && ?to.equals("FRANCE");
            ?shipped.getYear() :> ?year;
            [sum net(?price, ?discount) :> ?revenue];
            [order ?from ?to ?year];
            """)
    List<Trade> query7(TpchData data);

    record MarketShare(int year, BigDecimal share) {}

    @Rule("""
            [lineItems :> orderKey=?order partKey=?part suppKey=?supplier extendedPrice=?price discount=?discount];
            [parts :> partKey=?part type="ECONOMY ANODIZED STEEL"];
            [orders :> orderKey=?order custKey=?customer orderDate=?ordered];
            within(?ordered, 1995, 1, 24);
            [customers :> custKey=?customer nationKey=?importer];
            [nations :> nationKey=?importer regionKey=?region];
            [regions :> ?region "AMERICA"];
            [suppliers :> suppKey=?supplier nationKey=?exporter];
            [nations :> nationKey=?exporter name=?from];
            ?ordered.getYear() :> ?year;
            [sum ?from.equals(country) ? net(?price, ?discount) : BigDecimal.ZERO :> BigDecimal ?own];
            [sum net(?price, ?discount) :> BigDecimal ?all];
            ?own.divide(?all, MathContext.DECIMAL128) :> ?share;
            [order ?year];
            """)
    List<MarketShare> query8(TpchData data, String country);

    record Profit(String country, int year, BigDecimal profit) {}

    @Rule("""
            [lineItems :> orderKey=?order partKey=?part suppKey=?supplier
                    quantity=?quantity extendedPrice=?price discount=?discount];
            [parts :> partKey=?part name=?name];
            ?name.contains(colour);
            [partSupps :> partKey=?part suppKey=?supplier supplyCost=?cost];
            [suppliers :> suppKey=?supplier nationKey=?nation];
            [nations :> nationKey=?nation name=?country];
            [orders :> orderKey=?order orderDate=?ordered];
            ?ordered.getYear() :> ?year;
            [sum net(?price, ?discount).subtract(?cost.multiply(BigDecimal.valueOf(?quantity))) :> ?profit];
            [order ?country ?year desc];
            """)
    List<Profit> query9(TpchData data, String colour);

    record Returns(
            long customer,
            String name,
            BigDecimal revenue,
            BigDecimal balance,
            String country,
            String address,
            String phone,
            String comment) {}

    @Rule("""
            [lineItems :> orderKey=?order returnFlag="R" extendedPrice=?price discount=?discount];
            [orders :> orderKey=?order custKey=?customer orderDate=?ordered];
            within(?ordered, 1993, 10, 3);
            [customers :> ?customer ?name ?address ?nation ?phone ?balance _ ?comment];
            [nations :> nationKey=?nation name=?country];
            [sum net(?price, ?discount) :> ?revenue];
            [order ?revenue desc];
            [limit 20];
            """)
    List<Returns> query10(TpchData data);

    record Stock(long part, BigDecimal value) {}

    @Rule("""
            [partSupps :> ?part ?supplier ?available ?cost];
            [suppliers :> suppKey=?supplier nationKey=?nation];
            [nations :> nationKey=?nation name="GERMANY"];
            [sum ?cost.multiply(BigDecimal.valueOf(?available)) :> ?value];
            """)
    List<Stock> stocks(TpchData data);

    @Rule("""
            [stocks :> value=?value];
            [sum ?value :> ?result];
            """)
    List<BigDecimal> wholeStock(TpchData data);

    @Rule(crossJoin = true, value = """
            [stocks :> ?part ?value];
            [wholeStock :> ?whole];
            ?value.compareTo(?whole.multiply(new BigDecimal("0.0001"))) > 0;
            [order ?value desc];
            """)
    List<Stock> query11(TpchData data);

    record LateByMode(String mode, long high, long low) {}

    @Rule("""
            [lineItems :> orderKey=?order shipMode=?mode shipDate=?shipped commitDate=?due receiptDate=?received];
            ?mode.equals("MAIL") || ?mode.equals("SHIP");
            ?shipped.isBefore(?due) && ?due.isBefore(?received) && within(?received, 1994, 1, 12);
            [orders :> orderKey=?order orderPriority=?priority];
            ?priority.equals("1-URGENT") || ?priority.equals("2-HIGH") :> ?pressing;
            [sum ?pressing ? 1 : 0 :> ?high];
            [sum ?pressing ? 0 : 1 :> ?low];
            [order ?mode];
            """)
    List<LateByMode> query12(TpchData data);

    record OrderCount(long customer, long placed) {}

    @Rule("""
            [customers :> custKey=?customer];
            [orders :> custKey=?customer comment=!!comment if !(!!comment.matches(".*special.*requests.*"))];
            [count !!comment :> ?placed];
            """)
    List<OrderCount> orderCounts(TpchData data);

    record Spread(long placed, long count) {}

    @Rule("""
            [orderCounts :> placed=?placed];
            [count :> ?count];
            [order ?count desc ?placed desc];
            """)
    List<Spread> query13(TpchData data);

    @Rule("""
            [lineItems :> partKey=?part shipDate=?shipped extendedPrice=?price discount=?discount];
            within(?shipped, 1995, 9, 1);
            [parts :> partKey=?part type=?type];
            [sum ?type.startsWith("PROMO") ? net(?price, ?discount) : BigDecimal.ZERO :> BigDecimal ?promoted];
            [sum net(?price, ?discount) :> BigDecimal ?all];
            ?promoted.movePointRight(2).divide(?all, MathContext.DECIMAL128) :> ?result;
            """)
    BigDecimal query14(TpchData data);

    record Revenue(long supplier, BigDecimal revenue) {}

    @Rule("""
            [lineItems :> suppKey=?supplier shipDate=?shipped extendedPrice=?price discount=?discount];
            within(?shipped, 1996, 1, 3);
            [sum net(?price, ?discount) :> ?revenue];
            """)
    List<Revenue> revenues(TpchData data);

    @Rule("""
            [revenues :> revenue=?revenue];
            [max ?revenue :> ?result];
            """)
    List<BigDecimal> bestRevenue(TpchData data);

    record TopSupplier(long supplier, String name, String address, String phone, BigDecimal revenue) {}

    @Rule("""
            [revenues :> ?supplier ?revenue];
            [bestRevenue :> ?revenue];
            [suppliers :> suppKey=?supplier name=?name address=?address phone=?phone];
            [order ?supplier];
            """)
    List<TopSupplier> query15(TpchData data);

    record Choice(String brand, String type, int size, long count) {}

    @Rule("""
            [partSupps :> partKey=?part suppKey=?supplier];
            [parts :> partKey=?part brand=?brand type=?type size=?size];
            !?brand.equals("Brand#45") && !?type.startsWith("MEDIUM POLISHED") && sizes.contains(?size);
            [not suppliers :> suppKey=?supplier comment=?comment];
            ?comment.matches(complaint);
            [count distinct ?supplier :> ?count];
            [order ?count desc ?brand ?type ?size];
            """)
    List<Choice> query16(TpchData data, Set<Integer> sizes, String complaint);

    record UsualQuantity(long part, double mean) {}

    @Rule("""
            [lineItems :> partKey=?part quantity=?quantity];
            [avg ?quantity :> ?mean];
            """)
    List<UsualQuantity> usualQuantities(TpchData data);

    @Rule("""
            [lineItems :> partKey=?part quantity=?quantity extendedPrice=?price];
            [parts :> partKey=?part brand=brand container=container];
            [usualQuantities :> ?part ?mean];
            ?quantity < 0.2 * ?mean;
            [sum ?price :> ?total];
            ?total.divide(BigDecimal.valueOf(7), MathContext.DECIMAL128) :> ?result;
            """)
    BigDecimal query17(TpchData data, String brand, String container);

    record LargeOrder(String name, long customer, long order, LocalDate ordered, BigDecimal total, long units) {}

    @Rule("""
            [lineItems :> orderKey=?order quantity=?quantity];
            [orders :> orderKey=?order custKey=?customer orderDate=?ordered totalPrice=?total];
            [customers :> custKey=?customer name=?name];
            [sum ?quantity :> ?units];
            ?units > usual;
            [order ?total desc ?ordered];
            [limit 100];
            """)
    List<LargeOrder> query18(TpchData data, int usual);

    @Rule("""
            [lineItems :> partKey=?part shipMode=?mode shipInstruct="DELIVER IN PERSON"
                    quantity=?quantity extendedPrice=?price discount=?discount];
            ?mode.equals("AIR") || ?mode.equals("AIR REG");
            [parts :> partKey=?part brand=?brand container=?container size=?size];
            ?size >= 1;
            ?brand.equals("Brand#12") && ?container.matches("SM (CASE|BOX|PACK|PKG)")
                            && ?quantity >= 1 && ?quantity <= 11 && ?size <= 5
                    || ?brand.equals("Brand#23") && ?container.matches("MED (BAG|BOX|PACK|PKG)")
                            && ?quantity >= 10 && ?quantity <= 20 && ?size <= 10
                    || ?brand.equals("Brand#34") && ?container.matches("LG (CASE|BOX|PACK|PKG)")
                            && ?quantity >= 20 && ?quantity <= 30 && ?size <= 15;
            [sum net(?price, ?discount) :> ?result];
            """)
    BigDecimal query19(TpchData data);

    record Surplus(long supplier, long part) {}

    @Rule("""
            [lineItems :> partKey=?part suppKey=?supplier shipDate=?shipped quantity=?quantity];
            within(?shipped, 1994, 1, 12);
            [exists parts :> partKey=?part name=?name];
            ?name.startsWith("forest");
            [sum ?quantity :> ?units];
            [partSupps :> partKey=?part suppKey=?supplier availQty=?available];
            ?available > 0.5 * ?units;
            """)
    List<Surplus> surpluses(TpchData data);

    record Contact(String name, String address) {}

    @Rule("""
            [suppliers :> suppKey=?supplier name=?name address=?address nationKey=?nation];
            [nations :> nationKey=?nation name=country];
            [exists surpluses :> supplier=?supplier];
            [order ?name];
            """)
    List<Contact> query20(TpchData data, String country);

    record Delays(String name, long count) {}

    @Rule("""
            [lineItems :> orderKey=?order suppKey=?supplier commitDate=?due receiptDate=?received];
            ?received.isAfter(?due);
            [orders :> orderKey=?order orderStatus="F"];
            [suppliers :> suppKey=?supplier name=?name nationKey=?nation];
            [nations :> nationKey=?nation name=country];
            [exists lineItems :> orderKey=?order suppKey=?partner];
            ?partner != ?supplier;
            [not lineItems :> orderKey=?order suppKey=?other commitDate=?otherDue receiptDate=?otherReceived];
            ?other != ?supplier && ?otherReceived.isAfter(?otherDue);
            [count :> ?count];
            [order ?count desc ?name];
            [limit 100];
            """)
    List<Delays> query21(TpchData data, String country);

    @Rule("""
            [customers :> phone=?phone acctBal=?balance];
            ?balance.signum() > 0 && codes.contains(?phone.substring(0, 2));
            [avg ?balance :> ?result];
            """)
    List<BigDecimal> meanBalance(TpchData data, Set<String> codes);

    record Prospects(String code, long count, BigDecimal total) {}

    @Rule(crossJoin = true, value = """
            [customers :> custKey=?customer phone=?phone acctBal=?balance];
            ?phone.substring(0, 2) :> ?code;
            codes.contains(?code);
            [meanBalance :> ?mean];
            ?balance.compareTo(?mean) > 0;
            [not orders :> custKey=?customer];
            [count :> ?count];
            [sum ?balance :> ?total];
            [order ?code];
            """)
    List<Prospects> query22(TpchData data, Set<String> codes);
}
