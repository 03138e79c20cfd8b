package dev.twinstar.tests.support;

import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;

/**
 * The tables of TPC-H, a benchmark of the Transaction Processing Performance Council, with the columns that its queries
 * read. The rows come from {@code io.trino.tpch:tpch}, the Trino project's port of its generator.
 */
public record TpchData(
        List<LineItem> lineItems,
        List<Order> orders,
        List<Customer> customers,
        List<Part> parts,
        List<PartSupp> partSupps,
        List<Supplier> suppliers,
        List<Nation> nations,
        List<Region> regions) {
    /** Comments are cut from a pool of text, whose standard 300 MB would take several seconds to make. */
    private static final int TEXT_BYTES = 1 << 20;

    public record LineItem(
            long orderKey,
            long partKey,
            long suppKey,
            int quantity,
            BigDecimal extendedPrice,
            BigDecimal discount,
            BigDecimal tax,
            String returnFlag,
            String lineStatus,
            LocalDate shipDate,
            LocalDate commitDate,
            LocalDate receiptDate,
            String shipInstruct,
            String shipMode) {}

    public record Order(
            long orderKey,
            long custKey,
            String orderStatus,
            BigDecimal totalPrice,
            LocalDate orderDate,
            String orderPriority,
            int shipPriority,
            String comment) {}

    public record Customer(
            long custKey,
            String name,
            String address,
            long nationKey,
            String phone,
            BigDecimal acctBal,
            String mktSegment,
            String comment) {}

    public record Part(long partKey, String name, String mfgr, String brand, String type, int size, String container) {}

    public record PartSupp(long partKey, long suppKey, int availQty, BigDecimal supplyCost) {}

    public record Supplier(
            long suppKey,
            String name,
            String address,
            long nationKey,
            String phone,
            BigDecimal acctBal,
            String comment) {}

    public record Nation(long nationKey, String name, long regionKey) {}

    public record Region(long regionKey, String name) {}

    /** Scale 1 has six million line items. */
    public static TpchData generate(double scale) {
        Distributions words = Distributions.getDefaultDistributions();
        TextPool text = new TextPool(TEXT_BYTES, words);
        return new TpchData(
                list(
                        new LineItemGenerator(scale, 1, 1, words, text),
                        row -> new LineItem(
                                row.getOrderKey(),
                                row.getPartKey(),
                                row.getSupplierKey(),
                                Math.toIntExact(row.getQuantity()),
                                hundredths(row.getExtendedPriceInCents()),
                                hundredths(row.getDiscountPercent()),
                                hundredths(row.getTaxPercent()),
                                row.getReturnFlag(),
                                row.getStatus(),
                                LocalDate.ofEpochDay(row.getShipDate()),
                                LocalDate.ofEpochDay(row.getCommitDate()),
                                LocalDate.ofEpochDay(row.getReceiptDate()),
                                row.getShipInstructions(),
                                row.getShipMode())),
                list(
                        new OrderGenerator(scale, 1, 1, words, text),
                        row -> new Order(
                                row.getOrderKey(),
                                row.getCustomerKey(),
                                String.valueOf(row.getOrderStatus()),
                                hundredths(row.getTotalPriceInCents()),
                                LocalDate.ofEpochDay(row.getOrderDate()),
                                row.getOrderPriority(),
                                row.getShipPriority(),
                                row.getComment())),
                list(
                        new CustomerGenerator(scale, 1, 1, words, text),
                        row -> new Customer(
                                row.getCustomerKey(),
                                row.getName(),
                                row.getAddress(),
                                row.getNationKey(),
                                row.getPhone(),
                                hundredths(row.getAccountBalanceInCents()),
                                row.getMarketSegment(),
                                row.getComment())),
                list(
                        new PartGenerator(scale, 1, 1, words, text),
                        row -> new Part(
                                row.getPartKey(),
                                row.getName(),
                                row.getManufacturer(),
                                row.getBrand(),
                                row.getType(),
                                row.getSize(),
                                row.getContainer())),
                list(
                        new PartSupplierGenerator(scale, 1, 1, text),
                        row -> new PartSupp(
                                row.getPartKey(),
                                row.getSupplierKey(),
                                row.getAvailableQuantity(),
                                hundredths(row.getSupplyCostInCents()))),
                list(
                        new SupplierGenerator(scale, 1, 1, words, text),
                        row -> new Supplier(
                                row.getSupplierKey(),
                                row.getName(),
                                row.getAddress(),
                                row.getNationKey(),
                                row.getPhone(),
                                hundredths(row.getAccountBalanceInCents()),
                                row.getComment())),
                list(
                        new NationGenerator(words, text),
                        row -> new Nation(row.getNationKey(), row.getName(), row.getRegionKey())),
                list(new RegionGenerator(words, text), row -> new Region(row.getRegionKey(), row.getName())));
    }

    private static <G, R> List<R> list(Iterable<G> generator, Function<G, R> toRecord) {
        return StreamSupport.stream(generator.spliterator(), false)
                .map(toRecord)
                .toList();
    }

    private static BigDecimal hundredths(long count) {
        return BigDecimal.valueOf(count, 2);
    }
}
