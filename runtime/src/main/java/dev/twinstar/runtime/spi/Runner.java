package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.Database;
import java.util.Objects;

/** A database, as a generated class sees it. */
public interface Runner {
    static Runner of(Database database) {
        if (Objects.requireNonNull(database, "database") instanceof Runner runner) {
            return runner;
        }
        throw new IllegalArgumentException("A Database must come from Database.of or Database.builder, but this is a "
                + database.getClass().getName());
    }

    Call call(SqlStatement statement);
}
