package dev.twinstar.spring.ledger;

import dev.twinstar.Batch;
import dev.twinstar.Id;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.When;
import java.util.List;
import java.util.stream.Stream;

@Queries
interface Ledger {
    String TABLE = "CREATE TABLE entry (id INT PRIMARY KEY)";

    record Totals(int count, int highest) {}

    record Key(@Id int id) {}

    record Unreadable(int id) {
        public Unreadable {
            if (id > 0) {
                throw new LinkageError();
            }
        }
    }

    @Update("INSERT INTO entry VALUES (:id)")
    void add(Integer id);

    @Update("DELETE FROM entry")
    void clear();

    @Update("DELETE FROM entry WHERE ** = :**")
    void remove(Key key);

    @Batch("DELETE FROM entry WHERE ** = :**")
    void removeAll(List<Key> keys);

    @Batch("INSERT INTO entry VALUES (:ids)")
    void addAll(List<Integer> ids);

    @When(success = "then")
    @Update("INSERT INTO entry VALUES (:id)")
    void addThen(int id, Runnable handler);

    @When(success = "then")
    @Query("SELECT count(*) FROM entry")
    int countThen(Runnable handler);

    @When(success = "then")
    default void runThen(Runnable work, Runnable handler) {
        work.run();
    }

    default void then(Runnable handler) {
        handler.run();
    }

    @Query("SELECT id FROM entry")
    int only();

    @Query("SELECT id FROM entry ORDER BY id")
    Stream<Integer> ids();

    @Query("SELECT count(*) FROM entry")
    int count();

    @Query("SELECT coalesce(max(id), 0) FROM entry")
    int highest();

    @Query("SELECT id FROM ${table}")
    List<Integer> idsOf(String table);

    @Query("SELECT count(*) FROM entry WHERE CAST(id AS VARCHAR(9)) = :text")
    int matching(String text);

    @Query("SELECT count(*) FROM pg_sleep(20)")
    int sleep();

    @Query("SELECT ** FROM entry")
    Unreadable unreadable();

    @Query("SELECT ** FROM entry")
    Stream<Unreadable> unreadables();

    @Parallel
    Totals totals();

    @Parallel(oneTrip = true)
    Totals totalsInOneTrip();

    @Transaction(retries = 2)
    default void retrying(Runnable work) {
        work.run();
    }
}
