package dev.twinstar.spring.app;

import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.runtime.StatementListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

final class SentSql implements StatementListener {
    final List<String> texts = new CopyOnWriteArrayList<>();

    @Override
    public void onStatement(StatementEvent event) {
        texts.add(event.sql());
    }
}
