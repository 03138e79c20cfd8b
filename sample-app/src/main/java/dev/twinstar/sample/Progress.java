package dev.twinstar.sample;

import dev.twinstar.runtime.StepEvent;
import dev.twinstar.runtime.StepListener;
import java.util.ArrayList;
import java.util.List;

/** Draws a bar whenever a step has finished with one of its elements. */
final class Progress implements StepListener {
    private final List<String> lines = new ArrayList<>();
    private int done;

    @Override
    public synchronized void onStep(StepEvent event) {
        if (event.count() > 0 && event.failure() == null) {
            done++;
            lines.add("[" + "#".repeat(done) + ".".repeat(event.count() - done) + "] " + done + " of " + event.count());
        }
    }

    synchronized List<String> lines() {
        return List.copyOf(lines);
    }
}
