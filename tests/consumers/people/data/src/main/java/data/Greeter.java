package data;

public final class Greeter {
    private Greeter() {}

    public static String greet(People people) {
        return "Hello, " + Names.of(people.find(1));
    }
}
