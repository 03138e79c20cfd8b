package dev.twinstar.benchmarks;

import static dev.twinstar.tests.support.TpchRules.net;

import dev.twinstar.tests.support.TpchData;
import dev.twinstar.tests.support.TpchRules.Pricing;
import dev.twinstar.tests.support.TpchRules.Profit;
import dev.twinstar.tests.support.TpchRules.Unshipped;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Three queries of TPC-H as a careful programmer writes them: filters first, and only the rows that matter in each map. */
final class TpchLoops {
    private record State(String flag, String status) {}

    private record Source(long part, long supplier) {}

    private record CountryYear(String country, int year) {}

    private static final class Totals {
        long units;
        long count;
        BigDecimal gross = BigDecimal.ZERO;
        BigDecimal discounted = BigDecimal.ZERO;
        BigDecimal charged = BigDecimal.ZERO;
        BigDecimal discounts = BigDecimal.ZERO;

        Pricing of(State state) {
            BigDecimal rows = BigDecimal.valueOf(count);
            return new Pricing(
                    state.flag(),
                    state.status(),
                    units,
                    gross,
                    discounted,
                    charged,
                    units / (double) count,
                    gross.divide(rows, MathContext.DECIMAL128),
                    discounts.divide(rows, MathContext.DECIMAL128),
                    count);
        }
    }

    private TpchLoops() {}

    static List<Pricing> query1(TpchData data, LocalDate last) {
        Map<State, Totals> groups = new HashMap<>();
        for (TpchData.LineItem item : data.lineItems()) {
            if (!item.shipDate().isAfter(last)) {
                Totals totals =
                        groups.computeIfAbsent(new State(item.returnFlag(), item.lineStatus()), key -> new Totals());
                BigDecimal net = net(item.extendedPrice(), item.discount());
                totals.units += item.quantity();
                totals.count++;
                totals.gross = totals.gross.add(item.extendedPrice());
                totals.discounted = totals.discounted.add(net);
                totals.charged = totals.charged.add(net.multiply(BigDecimal.ONE.add(item.tax())));
                totals.discounts = totals.discounts.add(item.discount());
            }
        }
        return groups.entrySet().stream()
                .map(group -> group.getValue().of(group.getKey()))
                .sorted(Comparator.comparing(Pricing::flag).thenComparing(Pricing::status))
                .toList();
    }

    static List<Unshipped> query3(TpchData data, String segment, LocalDate day) {
        Set<Long> customers = new HashSet<>();
        for (TpchData.Customer customer : data.customers()) {
            if (customer.mktSegment().equals(segment)) {
                customers.add(customer.custKey());
            }
        }
        Map<Long, TpchData.Order> orders = new HashMap<>();
        for (TpchData.Order order : data.orders()) {
            if (order.orderDate().isBefore(day) && customers.contains(order.custKey())) {
                orders.put(order.orderKey(), order);
            }
        }
        Map<Long, BigDecimal> revenues = new HashMap<>();
        for (TpchData.LineItem item : data.lineItems()) {
            if (item.shipDate().isAfter(day) && orders.containsKey(item.orderKey())) {
                revenues.merge(item.orderKey(), net(item.extendedPrice(), item.discount()), BigDecimal::add);
            }
        }
        return revenues.entrySet().stream()
                .map(revenue -> {
                    TpchData.Order order = Objects.requireNonNull(orders.get(revenue.getKey()));
                    return new Unshipped(order.orderKey(), revenue.getValue(), order.orderDate(), order.shipPriority());
                })
                .sorted(Comparator.comparing(Unshipped::revenue).reversed().thenComparing(Unshipped::ordered))
                .limit(10)
                .toList();
    }

    static List<Profit> query9(TpchData data, String colour) {
        Set<Long> parts = new HashSet<>();
        for (TpchData.Part part : data.parts()) {
            if (part.name().contains(colour)) {
                parts.add(part.partKey());
            }
        }
        Map<Source, BigDecimal> costs = new HashMap<>();
        for (TpchData.PartSupp offer : data.partSupps()) {
            if (parts.contains(offer.partKey())) {
                costs.put(new Source(offer.partKey(), offer.suppKey()), offer.supplyCost());
            }
        }
        Map<Long, String> nations = new HashMap<>();
        for (TpchData.Nation nation : data.nations()) {
            nations.put(nation.nationKey(), nation.name());
        }
        Map<Long, String> countries = new HashMap<>();
        for (TpchData.Supplier supplier : data.suppliers()) {
            countries.put(supplier.suppKey(), Objects.requireNonNull(nations.get(supplier.nationKey())));
        }
        Map<Long, LocalDate> dates = new HashMap<>();
        for (TpchData.Order order : data.orders()) {
            dates.put(order.orderKey(), order.orderDate());
        }
        Map<CountryYear, BigDecimal> profits = new HashMap<>();
        for (TpchData.LineItem item : data.lineItems()) {
            if (parts.contains(item.partKey())) {
                BigDecimal cost = Objects.requireNonNull(costs.get(new Source(item.partKey(), item.suppKey())));
                profits.merge(
                        new CountryYear(
                                Objects.requireNonNull(countries.get(item.suppKey())),
                                Objects.requireNonNull(dates.get(item.orderKey()))
                                        .getYear()),
                        net(item.extendedPrice(), item.discount())
                                .subtract(cost.multiply(BigDecimal.valueOf(item.quantity()))),
                        BigDecimal::add);
            }
        }
        return profits.entrySet().stream()
                .map(profit ->
                        new Profit(profit.getKey().country(), profit.getKey().year(), profit.getValue()))
                .sorted(Comparator.comparing(Profit::country).thenComparing(Profit::year, Comparator.reverseOrder()))
                .toList();
    }
}
