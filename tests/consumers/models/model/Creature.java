package model;

import com.google.auto.value.AutoValue;

@AutoValue
public abstract class Creature {
    public abstract String getName();

    public abstract String getKind();

    public abstract boolean isTame();

    public abstract Builder toBuilder();

    public static Builder builder() {
        return new AutoValue_Creature.Builder();
    }

    @AutoValue.Builder
    public abstract static class Builder {
        public abstract Builder setName(String name);

        public abstract Builder setKind(String kind);

        public abstract Builder setTame(boolean tame);

        public abstract Creature build();
    }
}
