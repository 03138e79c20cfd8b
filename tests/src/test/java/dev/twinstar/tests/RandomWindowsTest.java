package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Window;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

/** Windows over random tables with ties and NULLs, and any text as a keyset. {@code -Dwalks=1000} makes it thorough. */
class RandomWindowsTest {
    private static final int WALKS = Integer.getInteger("walks", 24);

    record Entry(
            @Id long id,
            @Nullable Integer score,
            @Nullable String word,
            @Nullable LocalDate due) {}

    @Queries
    interface Entries {
        @Query("SELECT ** FROM entry WHERE ${after} ORDER BY ${sort}")
        Window<Entry> window(Sort<Entry> sort, Keyset after);

        @Query("SELECT ** FROM entry ORDER BY ${sort}")
        List<Entry> all(Sort<Entry> sort);

        @Batch("INSERT INTO entry (**) VALUES (:**)")
        void add(List<Entry> entries);

        @Update("DELETE FROM entry WHERE id BETWEEN :least AND :most")
        void remove(long least, long most);
    }

    @BeforeEach
    void create(TestDb db) {
        db.run("CREATE TABLE entry (id BIGINT PRIMARY KEY, score INT, word VARCHAR(40), due DATE)");
    }

    private static Entry entry(long id, Random random) {
        return new Entry(
                id,
                random.nextInt(4) == 0 ? null : random.nextInt(3),
                random.nextInt(4) == 0 ? null : List.of("a", "A", "b", "").get(random.nextInt(4)),
                random.nextInt(4) == 0 ? null : LocalDate.of(2024, 1, 1 + random.nextInt(2)));
    }

    private static Sort<Entry> sort(Random random) {
        List<String> keys = new ArrayList<>(List.of("score", "word", "due", "id"));
        Collections.shuffle(keys, random);
        return Sort.parse(keys.subList(0, 1 + random.nextInt(4)).stream()
                .map(key -> (random.nextBoolean() ? "-" : "")
                        + key
                        + List.of("", ":nullsFirst", ":nullsLast").get(random.nextInt(3)))
                .collect(Collectors.joining(",")));
    }

    @OnDatabases
    void aWalkGivesEachRowOnceAndInOrder(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            Entries entries = new RandomWindowsTest_EntriesImpl(Database.of(connection));
            for (int seed = 0; seed < WALKS; seed++) {
                walk(entries, seed);
            }
        }
    }

    /** With every other seed, rows come and go between the windows. */
    private static void walk(Entries entries, int seed) {
        Random random = new Random(seed * 7919L);
        List<Entry> lasting = LongStream.range(0, random.nextInt(30))
                .mapToObj(i -> entry(2 * i, random))
                .collect(Collectors.toList());
        entries.remove(0, Long.MAX_VALUE);
        entries.add(lasting);
        Sort<Entry> sort = sort(random);
        List<Entry> before = entries.all(sort.thenAsc("id"));
        List<Entry> walked = new ArrayList<>();
        Keyset keyset = Keyset.first(1 + random.nextInt(5));
        for (long fresh = 1; keyset != null && walked.size() < 200; fresh += 2) {
            Window<Entry> window = entries.window(sort, keyset);
            walked.addAll(window.items());
            assertThat(window.items().size()).isBetween(window.next().isPresent() ? keyset.size() : 0, keyset.size());
            keyset = window.next()
                    .map(next -> Keyset.after(next, 1 + random.nextInt(5)))
                    .orElse(null);
            if (seed % 2 == 1 && keyset != null) {
                long gone = random.nextBoolean() ? walked.get(walked.size() - 1).id() : random.nextInt(60);
                entries.remove(gone, gone);
                lasting.removeIf(entry -> entry.id() == gone);
                entries.add(List.of(entry(fresh, random)));
            }
        }

        assertThat(walked).as("seed %d by %s", seed, sort).doesNotHaveDuplicates();
        assertThat(walked.stream().filter(lasting::contains).toList())
                .as("seed %d by %s", seed, sort)
                .isEqualTo(before.stream().filter(lasting::contains).toList());
    }

    @OnDatabases
    void anyTextIsRefusedOrBoundAsValues(TestDb db) {
        Entries entries = new RandomWindowsTest_EntriesImpl(db.database());
        String hostile = "'); DROP TABLE entry; -- ? :id ${a}";
        String plain = "a".repeat(hostile.length());
        entries.add(List.of(new Entry(1, 1, plain, null), new Entry(2, 1, "b", null)));
        Sort<Entry> sort = Sort.asc("word");
        String good = entries.window(sort, Keyset.first(1)).next().orElseThrow();
        assertThat(entries.window(sort, Keyset.after(good, 1)).items()).containsExactly(new Entry(2, 1, "b", null));
        String statement = db.lastSent();
        int sent = db.sent().size();

        List<String> damaged = new ArrayList<>(List.of(hostile, "null", " " + good, good + "=", good + "A", "\0é"));
        Random random = new Random(1);
        for (int i = 0; i < good.length(); i++) {
            damaged.add(good.substring(0, i));
            damaged.add(
                    good.substring(0, i) + (char) (good.charAt(i) ^ (1 + random.nextInt(7))) + good.substring(i + 1));
        }
        damaged.addAll(List.of(forged(good, "s\0", "?\0"), forged(good, "s\0", "s\1"), forged(good, "s\0", "n\0")));
        for (String text : damaged) {
            assertThatThrownBy(() -> entries.window(sort, Keyset.after(text, 1)), "%s", text)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("damaged");
        }
        for (String other : List.of("-word", "score", "word,-id", "word,due")) {
            assertThatThrownBy(() -> entries.window(Sort.parse(other), Keyset.after(good, 1)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("another sort");
        }
        assertThatThrownBy(() -> Keyset.after("A".repeat(Keyset.MAX_LENGTH + 1), 1))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(db.sent()).hasSize(sent);

        assertThat(entries.window(sort, Keyset.after(forged(good, plain, "a" + hostile.substring(1)), 1))
                        .items())
                .isNotEmpty();
        assertThat(db.lastSent()).isEqualTo(statement);
    }

    @OnDatabases
    void aValueOfTheWrongTypeIsRefusedAndChangesNoStatement(TestDb db) {
        Entries entries = new RandomWindowsTest_EntriesImpl(db.database());
        entries.add(List.of(new Entry(777, 1, "a", null), new Entry(778, 1, "b", null)));
        Sort<Entry> sort = Sort.asc("id");
        String good = entries.window(sort, Keyset.first(1)).next().orElseThrow();
        entries.window(sort, Keyset.after(good, 1));
        List<String> statements = sentWithoutColumns(db);

        for (String text : List.of("abc", "7xx")) {
            String wrong = good;
            for (String letter : List.of("l", "n", "s")) {
                wrong = forged(wrong, letter + "\0\3" + "777", "s\0\3" + text);
            }
            Keyset keyset = Keyset.after(wrong, 1);
            if (db.kind() == Db.SQLITE) {
                // Any column may hold text there, and it sorts after the numbers.
                assertThat(entries.window(sort, keyset).items()).isEmpty();
            } else {
                assertThatThrownBy(() -> entries.window(sort, keyset))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("damaged");
            }
        }
        assertThat(sentWithoutColumns(db)).isSubsetOf(statements);
    }

    /** Narrowing gives each caller its own columns. */
    private static List<String> sentWithoutColumns(TestDb db) {
        return db.sent().stream()
                .map(sql -> sql.replaceAll("SELECT .*? FROM", ""))
                .toList();
    }

    /** A keyset with other contents, and a checksum that fits them. */
    private static String forged(String keyset, String old, String replacement) {
        byte[] bytes = new String(Base64.getUrlDecoder().decode(keyset), StandardCharsets.ISO_8859_1)
                .replace(old, replacement)
                .getBytes(StandardCharsets.ISO_8859_1);
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, bytes.length - Integer.BYTES);
        ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, (int) checksum.getValue());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
