package data;

import dev.twinstar.runtime.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

public final class FirstQuery {
    public static void main(String[] args) throws SQLException {
        String url = "jdbc:h2:mem:;INIT=RUNSCRIPT FROM 'classpath:db/schema.sql'";
        try (Connection connection = DriverManager.getConnection(url)) {
            Database database = Database.builder(connection)
                    .listener(event -> System.out.println(event.sql()))
                    .build();
            People people = new PeopleImpl(database);
            System.out.println(people.find(1));
            System.out.println(people.find(1).lastName());
        }
    }
}
