package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.transaction.annotation.Propagation.REQUIRED;

import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import java.util.List;
import org.springframework.transaction.PlatformTransactionManager;

/** The same under a manager that is not a bean, whose transactions Twinstar meets only at its first call in them. */
class ManagerWithoutBeanTest extends SpringTransactionTest {
    @Override
    PlatformTransactionManager asBean(PlatformTransactionManager made) {
        return made;
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aFirstCallInACallbackIsSaved() {
        writeInCallbacks(10);
        useJpa();
        writeInCallbacks(20);

        assertThat(saved()).isEqualTo("11 12 13 14 21 22 23 24");
        assertThat(events)
                .containsExactly("12 of 11 12", "14 of 11 12 13 14", "22 of 11 12 13 14 21 22", "24 of " + saved());
    }

    private void writeInCallbacks(int base) {
        in(
                REQUIRED,
                () -> onCommit(() -> {
                    ledger.addAll(List.of(base + 1));
                    addNoting(base + 2);
                }));
        in(REQUIRED, () -> onCompletion(() -> ledger.add(base + 3)));
        in(REQUIRED, () -> onCompletion(() -> in(REQUIRED, () -> addNoting(base + 4))));
    }
}
