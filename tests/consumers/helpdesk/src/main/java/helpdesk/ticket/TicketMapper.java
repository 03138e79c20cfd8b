package helpdesk.ticket;

import java.time.LocalDate;
import java.util.List;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

@Mapper(componentModel = "spring")
interface TicketMapper {
    record Details(
            long id, int version, String title, String description, Status status, int priority, LocalDate dueOn) {}

    record Summary(long id, String title, Status status) {}

    record Due(long id, String title, LocalDate dueOn) {}

    record Created(long id, Status status) {}

    @Mapping(target = "description", source = "body")
    Details toDetails(Ticket ticket);

    Summary toSummary(Ticket ticket);

    Due toDue(Ticket ticket);

    List<Due> toDue(List<Ticket> tickets);

    Created toCreated(Ticket ticket);
}
