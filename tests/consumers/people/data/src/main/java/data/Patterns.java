package data;

final class Patterns {
    private Patterns() {}

    static String of(String part) {
        return part + "%";
    }
}
