package dev.twinstar.peers;

import java.util.Locale;

/** What is measured of each call. */
enum Metric {
    TIME("Time", "us", "ms"),
    ALLOCATION("Bytes allocated by the calling thread", "kB", "MB");

    private final String title;
    private final String thousand;
    private final String million;

    Metric(String title, String thousand, String million) {
        this.title = title;
        this.thousand = thousand;
        this.million = million;
    }

    String title() {
        return title;
    }

    /** Nanoseconds or bytes, in a unit that suits their number. */
    String format(double amount) {
        return amount < 1e6
                ? String.format(Locale.ROOT, "%.1f %s", amount / 1e3, thousand)
                : String.format(Locale.ROOT, "%.1f %s", amount / 1e6, million);
    }
}
