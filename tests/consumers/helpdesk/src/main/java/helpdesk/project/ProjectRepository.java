package helpdesk.project;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Crud;
import java.util.Optional;
import org.springframework.stereotype.Repository;

@Repository
@Queries(schema = "schema.sql", dialect = Dialect.POSTGRESQL)
interface ProjectRepository extends Crud<Project, Long> {
    @Query("SELECT ** FROM project WHERE code = :code")
    Optional<Project> findByCode(String code);
}
