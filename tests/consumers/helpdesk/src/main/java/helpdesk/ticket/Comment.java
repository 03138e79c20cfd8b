package helpdesk.ticket;

import dev.twinstar.Id;
import dev.twinstar.Table;
import java.util.Objects;

@Table("ticket_comment")
public record Comment(@Id(generated = true) long id, long ticketId, long authorId, String body, boolean internal) {
    public Comment {
        Objects.requireNonNull(body, "body");
    }
}
