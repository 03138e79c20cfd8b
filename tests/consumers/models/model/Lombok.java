package model;

import dev.twinstar.Column;
import dev.twinstar.Id;
import dev.twinstar.Transient;
import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.Data;
import lombok.Getter;
import lombok.NonNull;
import lombok.RequiredArgsConstructor;
import lombok.ToString;
import lombok.Value;
import lombok.experimental.Accessors;
import lombok.experimental.SuperBuilder;

/** Lombok's forms. The fields are not in alphabetical order, so that a compiler which sorts them would be noticed. */
public final class Lombok {
    private Lombok() {}

    @Data
    public static class Bean {
        @Id
        private long id;

        private String name;

        @Column("tame")
        private boolean isTame;
    }

    @Value
    public static class Constructed {
        @NonNull
        String name;

        String kind;

        @Transient
        String note;
    }

    @Value
    @Builder
    public static class Built {
        String name;

        @Builder.Default
        String kind = "unknown";
    }

    @Getter
    @ToString
    @SuperBuilder
    public abstract static class Entity<K> {
        private final K id;
    }

    @Getter
    @ToString(callSuper = true)
    @SuperBuilder
    public static class Inherited extends Entity<Long> {
        private final String name;
    }

    @Data
    @Accessors(fluent = true)
    public static class Fluent {
        private String name;
        private String kind;
    }

    @Data
    @Accessors(chain = true)
    @RequiredArgsConstructor
    public static class Mixed {
        private String name;
        private final String kind;
    }

    @Data(staticConstructor = "create")
    public static class Created {
        private String name;
    }

    @Getter
    @ToString
    @AllArgsConstructor(staticName = "of")
    public static class Named {
        private final String name;
        private final String kind;
    }
}
