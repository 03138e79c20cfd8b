package dev.twinstar;

/** How a property's name becomes a column's. {@link Projected#naming} chooses; the default is snake case. */
public enum Naming {
    /** {@code firstName} is {@code first_name}, {@code userID} is {@code user_id}, {@code address2} stays. */
    SNAKE_CASE,
    /** The component's name, which means what it would mean unquoted. */
    EXACT
}
