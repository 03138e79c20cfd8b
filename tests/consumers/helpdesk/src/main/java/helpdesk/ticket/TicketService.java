package helpdesk.ticket;

import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Window;
import helpdesk.account.Account;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public interface TicketService {
    Ticket get(long id);

    TicketThread getThread(long id);

    Page<Ticket> listByProject(String code, Paging paging);

    Window<Ticket> listAssignedTo(String login, Keyset after);

    List<Ticket> search(String text);

    List<Ticket> listOverdue(String code, LocalDate today);

    Map<Status, Long> countByStatus(String code);

    Optional<Account> findAssignee(long id);

    String reference(long id);

    List<CommentView> listPublicComments(long id);

    Ticket create(String code, String login, NewTicket request);

    void patch(long id, TicketPatch patch);

    void assign(long id, String login);

    long comment(long id, String login, String body);

    void close(long id, String login);
}
