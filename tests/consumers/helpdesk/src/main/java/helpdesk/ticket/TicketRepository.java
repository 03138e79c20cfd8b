package helpdesk.ticket;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Crud;
import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Window;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Repository;

@Repository
@Queries(schema = "schema.sql", dialect = Dialect.POSTGRESQL)
interface TicketRepository extends Crud<Ticket, Long> {
    @Query("SELECT ** FROM ticket WHERE project_id = :projectId ORDER BY id")
    List<Ticket> findByProject(long projectId);

    @Query("SELECT ** FROM ticket WHERE project_id = :projectId ORDER BY priority DESC")
    Page<Ticket> findPageByProject(long projectId, Paging paging);

    @Query("SELECT ** FROM ticket WHERE assignee_id = :assigneeId AND ${after} ORDER BY due_on")
    Window<Ticket> findByAssignee(long assigneeId, Keyset after);

    @Query("SELECT ** FROM ticket WHERE title ILIKE :pattern ORDER BY title LIMIT 10")
    List<Ticket> search(String pattern);

    @Query("""
            SELECT t.** FROM ticket t
            LEFT JOIN ticket_comment c ON c.ticket_id = t.id
            LEFT JOIN ticket_label tl ON tl.ticket_id = t.id
            LEFT JOIN label l ON l.id = tl.label_id
            WHERE t.id = :id
            ORDER BY t.id, c.id, l.id""")
    Optional<TicketThread> findThread(long id);

    @Update("UPDATE ticket SET ** = :patch.** WHERE id = :id AND version = :patch.version")
    boolean patch(long id, TicketPatch patch);

    @Update("UPDATE ticket SET version = version + 1, assignee_id = :assigneeId, status = 'IN_PROGRESS' WHERE id = :id")
    void assign(long id, long assigneeId);

    @Update("UPDATE ticket SET version = version + 1, status = :status WHERE id = :id")
    void setStatus(long id, Status status);
}
