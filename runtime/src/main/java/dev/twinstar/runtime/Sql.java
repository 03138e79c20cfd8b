package dev.twinstar.runtime;

import dev.twinstar.runtime.internal.deferred.TrustedSql;
import org.jspecify.annotations.Nullable;

/**
 * Trusted text for <code>${...}</code>, in which the marker, {@code :names}, {@code ?} and {@code [[ ]]} are substituted
 * at run time. Whatever comes from outside the program belongs in {@link #identifier} or {@link #bind}, never in the
 * text. It is immutable: each method gives a new one. The interface is not for implementing, and may gain methods.
 */
public interface Sql {
    /** Starts with this text. A statement of more than 1 MiB is refused. */
    static Sql of(String text) {
        return TrustedSql.EMPTY.append(text);
    }

    /** Adds text as it is, with no space before it. */
    Sql append(String text);

    /** Adds one name, which is quoted for the database. A dot is part of the name. */
    Sql identifier(String name);

    /** Gives the value of {@code :name}. An {@code Optional} can decide a fragment; null is bound as NULL. */
    Sql bind(String name, @Nullable Object value);
}
