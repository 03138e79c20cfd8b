package helpdesk.attachment;

import helpdesk.account.AccountService;
import helpdesk.common.ConflictException;
import helpdesk.common.NotFoundException;
import helpdesk.ticket.TicketService;
import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class AttachmentService {
    private static final long QUOTA_PER_TICKET = 10_000_000;

    private final AttachmentRepository attachments;
    private final TicketService tickets;
    private final AccountService accounts;

    AttachmentService(AttachmentRepository attachments, TicketService tickets, AccountService accounts) {
        this.attachments = attachments;
        this.tickets = tickets;
        this.accounts = accounts;
    }

    public Attachment get(long id) {
        return attachments.find(id).orElseThrow(() -> new NotFoundException("attachment", id));
    }

    public List<Attachment> list(long ticketId) {
        return attachments.findByTicket(ticketId);
    }

    @Transactional
    public Attachment upload(long ticketId, String login, String fileName, String contentType, byte[] content) {
        if (tickets.get(ticketId).isClosed()) {
            throw new ConflictException("Ticket " + ticketId + " is closed");
        }
        long used = 0;
        for (Attachment existing : list(ticketId)) {
            used += existing.size();
        }
        if (used + content.length > QUOTA_PER_TICKET) {
            throw new ConflictException("The ticket has no room for " + fileName);
        }
        long uploaderId = accounts.getByLogin(login).id();
        return attachments.insert(
                new Attachment(0, ticketId, fileName, contentType, content.length, content, uploaderId));
    }

    @Transactional
    public void delete(long id, String login) {
        if (get(id).uploaderId() != accounts.getByLogin(login).id()) {
            throw new ConflictException("Only the uploader can delete a file");
        }
        attachments.delete(id);
    }
}
