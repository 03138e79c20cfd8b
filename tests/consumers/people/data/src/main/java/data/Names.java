package data;

/** A helper that narrowing follows into, from this module and from another. */
public final class Names {
    private Names() {}

    public static String of(Person person) {
        return person.firstName();
    }
}
