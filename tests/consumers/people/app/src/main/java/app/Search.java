package app;

import data.Demo;
import data.SearchesImpl;
import java.sql.SQLException;

public final class Search {
    public static void main(String[] parts) throws SQLException {
        Demo.run(database -> {
            for (String part : parts) {
                System.out.println(new SearchesImpl(database).lastName(part));
            }
        });
    }
}
