import dev.twinstar.Queries;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import legacy.Name;
import legacy.Names;
import pets.MainKt;
import pets.Pet;
import pets.Pets;
import pets.PetsImpl;

/** Java in another module, which sees only the class files of the Kotlin. */
public final class Caller {
    @Queries
    interface Legacy extends Names {}

    public static void main(String[] args) throws SQLException {
        try (Connection connection = MainKt.connect()) {
            Pets quiet = new PetsImpl(Database.of(connection));
            quiet.add(new Pet(1, "Rex", LocalDate.of(2020, 1, 2)));

            Names names = new Caller_LegacyImpl(Database.of(connection));
            names.addAll(new Name(2, "Tom"));
            try {
                names.addAll(new Name(3, "Kit"), new Name(1, "Twin"));
            } catch (DatabaseException duplicate) {
                System.out.println("legacy: " + names.all());
            }

            Pets pets = new PetsImpl(Database.builder(connection)
                    .listener(event -> System.out.println(event.sql()))
                    .build());
            System.out.println(pets.find(1).getBorn());
            System.out.println(pets.find(1).component2());
            System.out.println(pets.find(1));
            System.out.println(pets.badge(1).getShout());
            System.out.println(pets.badge(1).getYear());
        }
    }
}
