package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes a Markdown table for each metric, with a row for each case. */
final class Tables {
    private static final String LEGEND = """
            Ratios to JDBC by hand; lower is better. Each is the geometric mean over the forks, with its 95% confidence
            interval (Student's t) if there are three or more. Twinstar is behind a peer that leads it by more than the
            error of that lead and the gap between the two copies of JDBC.
            """;

    private Tables() {}

    static String markdown(List<Outcome> outcomes) {
        List<Library> peers = outcomes.stream()
                .flatMap(outcome -> outcome.figures().values().stream())
                .flatMap(figures -> figures.peers().stream())
                .distinct()
                .sorted()
                .toList();
        StringBuilder text = new StringBuilder(LEGEND);
        for (Metric metric : Metric.values()) {
            List<String> heads = new ArrayList<>(List.of(
                    metric.title(),
                    "Forks",
                    Library.JDBC.title(),
                    Library.JDBC_COPY.title(),
                    Library.TWINSTAR.title(),
                    "Behind"));
            peers.forEach(peer -> heads.add(peer.title()));
            text.append('\n')
                    .append(line(heads))
                    .append("|---".repeat(heads.size()))
                    .append("|\n");
            for (Outcome outcome : outcomes) {
                Figures figures = outcome.figures().get(metric);
                if (figures != null) {
                    text.append(row(outcome.test(), metric, figures, peers));
                }
            }
        }
        return text.toString();
    }

    private static String row(Case test, Metric metric, Figures figures, List<Library> peers) {
        Ratio twinstar = figures.of(Library.TWINSTAR);
        List<String> cells = new ArrayList<>(List.of(
                test.title(),
                String.valueOf(twinstar.forks().size()),
                metric.format(figures.baseline()),
                cell(figures.of(Library.JDBC_COPY)),
                cell(twinstar),
                behind(figures)));
        peers.forEach(peer -> cells.add(figures.peers().contains(peer) ? cell(figures.of(peer)) : ""));
        return line(cells);
    }

    private static String behind(Figures figures) {
        if (figures.peers().isEmpty() || !figures.of(Library.TWINSTAR).hasError()) {
            return "";
        }
        List<Library> ahead = figures.peersAhead();
        return ahead.isEmpty() ? "none" : ahead.stream().map(Library::title).collect(Collectors.joining(", "));
    }

    private static String cell(Ratio ratio) {
        return number(ratio.mean())
                + (ratio.hasError() ? " (" + number(ratio.low()) + " to " + number(ratio.high()) + ")" : "");
    }

    static String number(double ratio) {
        return String.format(Locale.ROOT, ratio < 10 ? "%.2f" : "%.1f", ratio);
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
