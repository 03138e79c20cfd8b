package helpdesk.ticket;

import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Window;
import helpdesk.account.Account;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TicketController {
    private final TicketService tickets;
    private final TicketMapper mapper;

    TicketController(TicketService tickets, TicketMapper mapper) {
        this.tickets = tickets;
        this.mapper = mapper;
    }

    @GetMapping("/projects/{code}/tickets")
    Page<TicketMapper.Summary> list(
            @PathVariable String code,
            @RequestParam(defaultValue = "0") int page,
            @RequestParam(defaultValue = "20") int size) {
        return tickets.listByProject(code, Paging.of(page, size)).map(mapper::toSummary);
    }

    @GetMapping("/projects/{code}/overdue")
    List<TicketMapper.Due> overdue(@PathVariable String code, @RequestParam LocalDate on) {
        return mapper.toDue(tickets.listOverdue(code, on));
    }

    @GetMapping("/projects/{code}/statistics")
    Map<Status, Long> statistics(@PathVariable String code) {
        return tickets.countByStatus(code);
    }

    @PostMapping("/projects/{code}/tickets")
    @ResponseStatus(HttpStatus.CREATED)
    TicketMapper.Created create(
            @PathVariable String code, @RequestHeader("X-User") String login, @RequestBody NewTicket request) {
        return mapper.toCreated(tickets.create(code, login, request));
    }

    @GetMapping("/tickets")
    List<TicketMapper.Summary> search(@RequestParam String text) {
        return tickets.search(text).stream().map(mapper::toSummary).toList();
    }

    @GetMapping("/tickets/mine")
    Window<TicketMapper.Due> mine(
            @RequestHeader("X-User") String login,
            @RequestParam(required = false) String after,
            @RequestParam(defaultValue = "20") int size) {
        Keyset keyset = after == null ? Keyset.first(size) : Keyset.after(after, size);
        return tickets.listAssignedTo(login, keyset).map(mapper::toDue);
    }

    @GetMapping("/tickets/{id}")
    TicketMapper.Details details(@PathVariable long id) {
        return mapper.toDetails(tickets.get(id));
    }

    @PatchMapping("/tickets/{id}")
    void patch(@PathVariable long id, @RequestBody TicketPatch patch) {
        tickets.patch(id, patch);
    }

    @GetMapping("/tickets/{id}/export")
    TicketThread export(@PathVariable long id) {
        return tickets.getThread(id);
    }

    @GetMapping("/tickets/{id}/labels")
    List<String> labels(@PathVariable long id) {
        return tickets.getThread(id).labels().stream().map(Label::name).toList();
    }

    @GetMapping("/tickets/{id}/reference")
    String reference(@PathVariable long id) {
        return tickets.reference(id);
    }

    @GetMapping("/tickets/{id}/assignee")
    ResponseEntity<String> assignee(@PathVariable long id) {
        return ResponseEntity.of(tickets.findAssignee(id).map(Account::displayName));
    }

    @PutMapping("/tickets/{id}/assignee")
    void assign(@PathVariable long id, @RequestParam String login) {
        tickets.assign(id, login);
    }

    @GetMapping("/tickets/{id}/comments")
    List<CommentView> comments(@PathVariable long id) {
        return tickets.listPublicComments(id);
    }

    @PostMapping("/tickets/{id}/comments")
    @ResponseStatus(HttpStatus.CREATED)
    long comment(@PathVariable long id, @RequestHeader("X-User") String login, @RequestBody String body) {
        return tickets.comment(id, login, body);
    }

    @PostMapping("/tickets/{id}/close")
    void close(@PathVariable long id, @RequestHeader("X-User") String login) {
        tickets.close(id, login);
    }
}
