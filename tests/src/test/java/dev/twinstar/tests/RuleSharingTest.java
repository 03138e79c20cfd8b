package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Independent;
import dev.twinstar.Ordered;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.Sequential;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.When;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** The sources of rules are inputs, which rules share with each other and with plans. */
class RuleSharingTest {
    record Account(int id, String owner, String town, int cents) {}

    @Queries
    interface Bank {
        @Query("SELECT ** FROM account ORDER BY id")
        List<Account> accounts();

        @Rule("[accounts :> cents=?c]; [max ?c :> ?result]")
        List<Integer> most();

        @Rule("[accounts :> id=?result cents=?c]; [most :> ?c]")
        List<Integer> richest();

        @Rule("[accounts :> town=?result]")
        Set<String> towns();

        default String firstOwner(List<Account> accounts) {
            return accounts.get(0).owner();
        }

        record Summary(List<Integer> most, String firstOwner) {}

        @Parallel
        Summary summary();

        @Parallel({"most", "towns"})
        void both();

        @Update("DELETE FROM account WHERE id = 2")
        void close();

        record Change(List<Integer> most, List<Integer> richest) {}

        @Sequential({"most", "close", "richest"})
        Change change();

        @Transaction
        @Rule("[accounts :> id=?result cents=?c]; [most :> ?c]")
        List<Integer> locked();

        @Ordered({"towns", "locked"})
        void aroundTransaction();

        @Rule("[accounts :> town=?result]")
        Stream<String> eachTown();

        @When(before = "close")
        @Rule("[eachTown :> ?t]; [accounts :> id=?result town=?t]")
        List<Integer> afterClosing();

        default List<Account> reversed(List<Account> accounts) {
            accounts.sort(Comparator.comparing(Account::id).reversed());
            return accounts;
        }

        @Rule("[reversed :> id=?result]")
        List<Integer> backwards();

        record Sorted(List<Integer> backwards, String firstOwner) {}

        @Ordered
        Sorted sorted();

        @Independent
        @Update("INSERT INTO run VALUES (1)")
        int newRun();

        default List<Integer> runs(int newRun) {
            return List.of(newRun);
        }

        @Rule("[runs :> ?result]")
        int tagged();

        default void print(int tagged, int newRun) {}

        @Sequential({"newRun", "tagged", "print"})
        void job();

        @Query("DELETE FROM account RETURNING **")
        List<Account> claimed();

        @Rule("[claimed :> cents=?c]; [max ?c :> ?result]")
        List<Integer> mostClaimed();

        @Rule("[claimed :> id=?result cents=?c]; [mostClaimed :> ?c]")
        List<Integer> richestClaimed();

        record Claims(List<Integer> richestClaimed, List<Integer> mostClaimed) {}

        @Ordered
        Claims claims();
    }

    private Bank bank;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE account (id INT, owner VARCHAR(9), town VARCHAR(9), cents INT)",
                "CREATE TABLE run (n INT)",
                "INSERT INTO account VALUES (1, 'Al', 'Oslo', 10), (2, 'Bo', 'Rome', 20)");
        bank = new RuleSharingTest_BankImpl(db.database());
    }

    @OnDatabases(Db.H2)
    void aRuleAndItsSubRuleShareOneQuery(TestDb db) {
        assertThat(bank.richest()).containsExactly(2);
        assertThat(db.sent()).containsExactly("SELECT id, cents FROM account ORDER BY id");
    }

    @OnDatabases(Db.H2)
    void twoRulesOfAPlanShareOneQuery(TestDb db) {
        bank.both();
        assertThat(db.sent()).containsExactly("SELECT town, cents FROM account ORDER BY id");
    }

    @OnDatabases(Db.H2)
    void aRuleAndAStepShareTheColumnsThatEitherReads(TestDb db) {
        assertThat(bank.summary()).isEqualTo(new Bank.Summary(List.of(20), "Al"));
        assertThat(db.sent()).containsExactly("SELECT owner, cents FROM account ORDER BY id");
    }

    @OnDatabases(Db.H2)
    void eachStepOfASequenceStartsAfresh() {
        assertThat(bank.change()).isEqualTo(new Bank.Change(List.of(20), List.of(1)));
    }

    @OnDatabases(Db.H2)
    void aRuleWithATransactionDoesItsOwnReading(TestDb db) {
        bank.aroundTransaction();
        assertThat(db.sent()).hasSize(2).endsWith("SELECT id, cents FROM account ORDER BY id");
    }

    @OnDatabases(Db.H2)
    void aStreamedSubRuleSharesAfterTheHandlersHaveRun(TestDb db) {
        assertThat(bank.afterClosing()).containsExactly(1);
        assertThat(db.sent())
                .containsExactly("DELETE FROM account WHERE id = 2", "SELECT id, town FROM account ORDER BY id");
    }

    @OnDatabases(Db.H2)
    void aSourceSortsOnlyItsOwnCopyOfASharedList(TestDb db) {
        assertThat(bank.sorted()).isEqualTo(new Bank.Sorted(List.of(2, 1), "Al"));
        assertThat(db.sent()).hasSize(1);
    }

    @OnDatabases(Db.H2)
    void anIndependentWriteBehindASourceRunsOnce(TestDb db) {
        bank.job();
        assertThat(db.rows("SELECT n FROM run")).containsExactly("1");
    }

    @OnDatabases(Db.SQLITE)
    void aSourceThatWritesIsSharedWithSubRulesAndNotWithOtherSteps() {
        assertThat(bank.claims()).isEqualTo(new Bank.Claims(List.of(2), List.of()));
    }

    @OnDatabases(Db.H2)
    void anOverrideOfASubRuleRunsAndItsSuperCallShares(TestDb db) {
        Bank halved = new RuleSharingTest_BankImpl(db.database()) {
            @Override
            public List<Integer> most() {
                return List.of(super.most().get(0) / 2);
            }
        };

        assertThat(halved.richest()).containsExactly(1);
        assertThat(db.sent()).hasSize(1);
    }
}
