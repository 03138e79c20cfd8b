package helpdesk.ticket;

import dev.twinstar.Id;
import dev.twinstar.Table;
import dev.twinstar.Version;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Table("ticket")
public record Ticket(
        @Id(generated = true) long id,
        @Version int version,
        long projectId,
        String title,
        String body,
        Status status,
        int priority,
        long reporterId,
        @Nullable Long assigneeId,
        @Nullable LocalDate dueOn) {
    public Ticket {
        Objects.requireNonNull(title, "title");
        Objects.requireNonNull(body, "body");
        Objects.requireNonNull(status, "status");
    }

    public boolean isClosed() {
        return status == Status.CLOSED;
    }

    public boolean isOverdue(LocalDate today) {
        return !isClosed() && dueOn != null && dueOn.isBefore(today);
    }
}
