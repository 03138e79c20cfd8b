package app;

import data.Demo;
import data.Person;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import java.sql.SQLException;

/** Queries in another module than their record. */
@Queries
public interface Reports {
    @Query("SELECT ** FROM person")
    Person only();

    static void main(String[] args) throws SQLException {
        Demo.run(database -> System.out.println(new ReportsImpl(database).only()));
    }
}
