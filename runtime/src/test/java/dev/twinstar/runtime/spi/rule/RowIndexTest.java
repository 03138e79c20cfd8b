package dev.twinstar.runtime.spi.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowIndexTest {
    private static final class Row extends RowIndex.Entry<Row> {}

    @ParameterizedTest
    @ValueSource(longs = {1, 32, 257, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE})
    void eachKeyLeadsToItsRowsInTheOrderOfTheirArrival(long stride) {
        Random random = new Random(1);
        RowIndex<Row> index = new RowIndex<>();
        Map<Long, List<Row>> expected = new HashMap<>();
        for (int i = 0; i < 1000; i++) {
            long key = random.nextInt(-400, 400) * stride;
            Row row = new Row();
            index.add(key, row);
            expected.computeIfAbsent(key, absent -> new ArrayList<>()).add(row);
        }

        for (int i = -500; i < 500; i++) {
            List<Row> found = new ArrayList<>();
            for (Row row = index.first(i * stride); row != null; row = row.next()) {
                found.add(row);
            }
            assertThat(found).isEqualTo(expected.getOrDefault(i * stride, List.of()));
        }
    }
}
