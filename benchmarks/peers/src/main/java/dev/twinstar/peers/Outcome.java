package dev.twinstar.peers;

import java.util.Map;

/** What was measured in one case. A JVM's start has no figures for allocation. */
record Outcome(Case test, Map<Metric, Figures> figures) {}
