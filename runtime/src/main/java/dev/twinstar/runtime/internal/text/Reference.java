package dev.twinstar.runtime.internal.text;

import java.util.List;

/** What a statement wrote to ask for a value. */
public sealed interface Reference {
    /** {@code :person.address.city}. */
    record Path(List<String> names) implements Reference {}

    /** The {@code ?} with this index, counted from 0. */
    record Position(int index) implements Reference {}

    /** {@code :{java}}. */
    record Expression(String java) implements Reference {}
}
