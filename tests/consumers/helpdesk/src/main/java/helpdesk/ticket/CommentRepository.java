package helpdesk.ticket;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Crud;
import java.util.List;
import org.springframework.stereotype.Repository;

@Repository
@Queries(schema = "schema.sql", dialect = Dialect.POSTGRESQL)
interface CommentRepository extends Crud<Comment, Long> {
    @Query("SELECT ** FROM ticket_comment WHERE ticket_id = :ticketId ORDER BY id")
    List<Comment> findByTicket(long ticketId);
}
