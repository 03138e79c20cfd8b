package dev.twinstar.sample;

import dev.twinstar.runtime.Database;

/** Rules that join a text file with a table. */
record RulesTour(Database database, Narrator narrator) {
    void run() {
        Stocktake stocktake = new StocktakeImpl(database);
        String counts = Resources.text("/stocktake.txt");

        narrator.chapter("Rules", "rules.md");
        narrator.rule(
                "A rule finds what the warehouse's file, stocktake.txt, has and the database lacks",
                "Stocktake.strangers",
                () -> stocktake.strangers(counts.lines()));
        narrator.rule(
                "Another adds up the file and joins it with the table, and a batch writes back the counts that differ",
                "Stocktake.corrections",
                () -> stocktake.correct(stocktake.corrections(counts.lines())) + " products corrected");
    }
}
