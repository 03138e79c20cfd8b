package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Draws the time ratios as SVG: a panel of bars for each case. Each has its own scale, since one peer can be 20 times slower. */
final class Chart {
    private static final int PANELS_ACROSS = 3;
    private static final int PANEL_WIDTH = 320;
    private static final int LABEL_WIDTH = 120;
    private static final int LONGEST_BAR = 150;
    private static final int LINE = 16;
    private static final int MARGIN = 12;

    private final StringBuilder shapes = new StringBuilder();

    private Chart() {}

    static String svg(List<Outcome> outcomes) {
        Chart chart = new Chart();
        chart.text(
                MARGIN,
                LINE + 4,
                "start",
                "normal",
                "Time as a ratio to JDBC by hand, which is the line. Shorter is better; each panel has its own scale.");
        int top = 3 * LINE;
        int bottom = top;
        for (int i = 0; i < outcomes.size(); i++) {
            int column = i % PANELS_ACROSS;
            top = column == 0 ? bottom : top;
            bottom = Math.max(bottom, chart.panel(outcomes.get(i), MARGIN + column * PANEL_WIDTH, top) + 2 * LINE);
        }
        int width = 2 * MARGIN + PANELS_ACROSS * PANEL_WIDTH;
        // The white ground keeps the text readable on a dark page.
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" \
                font-family="sans-serif" font-size="12">
                <rect width="%1$s" height="%2$s" fill="white"/>
                %3$s</svg>
                """.formatted(width, bottom - LINE, chart.shapes);
    }

    /** Returns the panel's lower edge. */
    private int panel(Outcome outcome, int left, int top) {
        Map<Library, Ratio> ratios =
                Objects.requireNonNull(outcome.figures().get(Metric.TIME)).ratios();
        double scale = LONGEST_BAR
                / ratios.values().stream().mapToDouble(Ratio::mean).max().orElseThrow();
        int zero = left + LABEL_WIDTH;
        int one = zero + (int) Math.round(scale);
        text(left, top, "start", "bold", outcome.test().title());
        int y = top + 4;
        for (Map.Entry<Library, Ratio> entry : ratios.entrySet()) {
            if (entry.getKey() != Library.JDBC) {
                y += LINE;
                boolean ours = entry.getKey() == Library.TWINSTAR;
                String weight = ours ? "bold" : "normal";
                int length = (int) Math.round(scale * entry.getValue().mean());
                text(zero - 6, y, "end", weight, entry.getKey().title());
                box(zero, y - 10, length, 12, ours ? "#1f6feb" : "#b6bec8");
                text(
                        Math.max(zero + length, one) + 5,
                        y,
                        "start",
                        weight,
                        Tables.number(entry.getValue().mean()));
            }
        }
        box(one, top + 7, 1, y - top - 2, "black");
        return y;
    }

    private void text(int x, int y, String anchor, String weight, String words) {
        shapes.append("<text x=\"%s\" y=\"%s\" text-anchor=\"%s\" font-weight=\"%s\">%s</text>\n"
                .formatted(x, y, anchor, weight, words));
    }

    private void box(int x, int y, int width, int height, String colour) {
        shapes.append("<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\"/>\n"
                .formatted(x, y, width, height, colour));
    }
}
