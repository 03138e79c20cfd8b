package helpdesk.ticket;

import dev.twinstar.Version;
import dev.twinstar.runtime.Change;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

public record TicketPatch(
        @Version int version, Change<String> title, Change<Integer> priority, Change<@Nullable LocalDate> dueOn) {}
