package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One metric of one case.
 *
 * @param baselines what a call of JDBC cost in each fork
 */
record Figures(List<Double> baselines, Map<Library, Ratio> ratios) {
    double baseline() {
        return baselines.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    Ratio of(Library library) {
        return Objects.requireNonNull(ratios.get(library));
    }

    List<Library> peers() {
        return ratios.keySet().stream().filter(Library::isPeer).toList();
    }

    /** The peers that lead Twinstar by more than the error of that lead, plus the gap between the copies of JDBC. */
    List<Library> peersAhead() {
        double copy = of(Library.JDBC_COPY).mean();
        double noise = Math.max(copy, 1 / copy);
        return peers().stream()
                .filter(peer -> of(Library.TWINSTAR).over(of(peer)).low() > noise)
                .toList();
    }
}
