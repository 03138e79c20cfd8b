package helpdesk.account;

import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Slice;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/accounts")
class AccountController {
    private final AccountService accounts;
    private final AccountMapper mapper;

    AccountController(AccountService accounts, AccountMapper mapper) {
        this.accounts = accounts;
        this.mapper = mapper;
    }

    @GetMapping
    Slice<AccountMapper.Summary> list(
            @RequestParam(defaultValue = "0") int page, @RequestParam(defaultValue = "20") int size) {
        return accounts.listActive(Paging.of(page, size)).map(mapper::toSummary);
    }

    @GetMapping("/{login}")
    AccountMapper.Profile profile(@PathVariable String login) {
        return mapper.toProfile(accounts.getByLogin(login));
    }

    @GetMapping("/{login}/available")
    boolean isAvailable(@PathVariable String login) {
        return !accounts.isLoginTaken(login);
    }
}
