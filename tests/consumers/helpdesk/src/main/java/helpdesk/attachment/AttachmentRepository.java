package helpdesk.attachment;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Crud;
import java.util.List;
import org.springframework.stereotype.Repository;

@Repository
@Queries(schema = "schema.sql", dialect = Dialect.POSTGRESQL)
interface AttachmentRepository extends Crud<Attachment, Long> {
    @Query("SELECT ** FROM attachment WHERE ticket_id = :ticketId ORDER BY file_name")
    List<Attachment> findByTicket(long ticketId);
}
