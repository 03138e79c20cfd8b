package dev.twinstar.peers;

import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.util.ListStatistics;

/** A ratio as each fork saw it. Its statistics are those of the logarithms, so that a half and a double weigh the same. */
record Ratio(List<Double> forks) {
    static Ratio between(List<Double> above, List<Double> below) {
        return new Ratio(IntStream.range(0, above.size())
                .mapToObj(fork -> above.get(fork) / below.get(fork))
                .toList());
    }

    Ratio over(Ratio other) {
        return between(forks, other.forks);
    }

    /** The geometric mean. */
    double mean() {
        return Math.exp(logarithms().getMean());
    }

    boolean hasError() {
        return forks.size() >= 3;
    }

    /** The lower end of the mean's 95% confidence interval, by Student's t. */
    double low() {
        return mean() / errorFactor();
    }

    double high() {
        return mean() * errorFactor();
    }

    private double errorFactor() {
        return hasError() ? Math.exp(logarithms().getMeanErrorAt(0.95)) : 1;
    }

    private ListStatistics logarithms() {
        return new ListStatistics(forks.stream().mapToDouble(Math::log).toArray());
    }
}
