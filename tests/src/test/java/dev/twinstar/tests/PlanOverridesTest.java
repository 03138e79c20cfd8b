package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.doNothing;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;

import dev.twinstar.Ordered;
import dev.twinstar.Queries;
import dev.twinstar.When;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Subclasses and spies that override a plan, or a method with handlers, which another plan runs. */
class PlanOverridesTest {
    @Queries
    interface Jobs {
        default int doubled(int n, List<String> log) {
            log.add("input " + n);
            return 2 * n;
        }

        default void show(int doubled, List<String> log) {
            log.add("show " + doubled);
        }

        default void check(List<String> log) {
            log.add("check");
        }

        @When(before = "check")
        default void send(List<String> log) {
            log.add("send");
        }

        @Ordered("show")
        void inner(int n, List<String> log);

        @Ordered({"show", "inner", "send"})
        void outer(int n, List<String> log);
    }

    private final List<String> log = new ArrayList<>();

    @Test
    void overridesRunAndTheirSuperCallsShare() {
        new PlanOverridesTest_JobsImpl() {
            @Override
            public void inner(int n, List<String> log) {
                log.add("override");
                super.inner(n, log);
            }

            @Override
            public void send(List<String> log) {
                log.add("not sent");
            }
        }.outer(1000, log);

        assertThat(log).containsExactly("input 1000", "show 2000", "override", "show 2000", "not sent");
    }

    @Test
    void aCallWithOtherArgumentsOrOnAnotherObjectSharesNothing() {
        new PlanOverridesTest_JobsImpl() {
            @Override
            public void inner(int n, List<String> log) {
                super.inner(n + 1, log);
                new PlanOverridesTest_JobsImpl().inner(n, log);
            }
        }.outer(1, log);

        assertThat(log).containsExactly("input 1", "show 2", "input 2", "show 4", "input 1", "show 2", "check", "send");
    }

    @Test
    void aSpySeesAndStubsThem() {
        Jobs jobs = spy(new PlanOverridesTest_JobsImpl());
        doNothing().when(jobs).send(log);

        jobs.outer(1, log);

        verify(jobs).inner(1, log);
        assertThat(log).containsExactly("input 1", "show 2", "show 2");
    }
}
