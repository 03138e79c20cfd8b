package data;

import dev.twinstar.runtime.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.function.Consumer;

/** Lends a database that prints each statement. */
public final class Demo {
    private Demo() {}

    public static void run(Consumer<Database> work) throws SQLException {
        String url = "jdbc:h2:mem:;INIT=RUNSCRIPT FROM 'classpath:db/schema.sql'";
        try (Connection connection = DriverManager.getConnection(url)) {
            work.accept(Database.builder(connection)
                    .listener(event -> System.out.println(event.sql()))
                    .build());
        }
    }
}
