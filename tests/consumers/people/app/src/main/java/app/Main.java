package app;

import data.Demo;
import data.Greeter;
import data.Names;
import data.People;
import data.PeopleImpl;
import java.sql.SQLException;

public final class Main {
    public static void main(String[] args) throws SQLException {
        Demo.run(database -> {
            People people = new PeopleImpl(database);
            System.out.println(people.find(1));
            System.out.println(people.find(1).lastName());
            System.out.println(Names.of(people.find(1)));
            System.out.println(Greeter.greet(people));
        });
    }
}
