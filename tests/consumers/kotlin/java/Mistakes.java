import dev.twinstar.Queries;
import pets.AgainstSchema;
import pets.Functions;
import pets.Rows;

interface Mistakes {
    @Queries
    interface OfFunctions extends Functions {}

    @Queries
    interface OfRows extends Rows {}

    @Queries(schema = "db/schema.sql")
    interface OfSchema extends AgainstSchema {}
}
