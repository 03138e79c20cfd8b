package model;

import dev.twinstar.Column;
import java.util.Optional;
import org.immutables.value.Value;

@Value.Immutable
public interface Animal {
    String name();

    @Column("kind")
    Optional<String> species();

    @Value.Default
    default long id() {
        return -1;
    }

    default String greeting() {
        return "Hello, " + name();
    }
}
