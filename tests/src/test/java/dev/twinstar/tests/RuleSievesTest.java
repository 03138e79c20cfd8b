package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A join's table leaves out the rows that another join would drop, and no others. */
class RuleSievesTest {
    record Link(int from, long to) {}

    @Queries
    interface Paths {
        @Rule("""
                [ids :> ?a]; [links :> ?a ?b];
                seen.add(?a + ">" + ?b);
                [links :> ?b ?result]; [links :> ?result 9];
                """)
        List<Long> twoStepsFromNine(List<Integer> ids, List<Link> links, List<String> seen);

        @Rule("[ids :> ?result]; [links :> ?result 3]; [links :> ?result 5]")
        List<Integer> toBoth(List<Integer> ids, List<Link> links);

        @Rule("[ids :> ?a]; [links :> ?a ?result]; [not links :> ?result 4]")
        List<Long> notBeforeFour(List<Integer> ids, List<Link> links);

        @Rule("1L :> ?result")
        @Rule("[reached :> ?a]; [links :> ?a ?result]; [links :> ?b ?result]; [reached :> ?b]; ?b < 5")
        Set<Long> reached(List<Link> links);
    }

    private static final List<Integer> IDS = List.of(1, 2);
    private static final List<Link> LINKS =
            List.of(new Link(1, 3), new Link(1, 5), new Link(2, 5), new Link(3, 4), new Link(4, 9), new Link(5, 6));

    private final Paths paths = new RuleSievesTest_PathsImpl();

    @Test
    void aConstantAtTheEndOfAChainThinsEveryTableBeforeIt() {
        List<String> seen = new ArrayList<>();

        assertThat(paths.twoStepsFromNine(IDS, LINKS, seen)).containsExactly(4L);
        assertThat(seen).containsExactly("1>3");
    }

    @Test
    void twoTablesWithOneKeyDoNotWaitForEachOther() {
        assertThat(paths.toBoth(IDS, LINKS)).containsExactly(1);
    }

    @Test
    void aTableThatIsStillGrowingThinsNothing() {
        assertThat(paths.reached(LINKS)).containsExactlyInAnyOrder(1L, 3L, 4L, 5L, 9L);
    }

    @Test
    void aNegationThinsNothing() {
        assertThat(paths.notBeforeFour(IDS, LINKS)).containsExactly(5L, 5L);
    }
}
