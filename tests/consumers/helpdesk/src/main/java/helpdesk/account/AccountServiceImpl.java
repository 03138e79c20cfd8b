package helpdesk.account;

import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Slice;
import helpdesk.common.NotFoundException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@Transactional(readOnly = true)
class AccountServiceImpl implements AccountService {
    private final AccountRepository accounts;

    AccountServiceImpl(AccountRepository accounts) {
        this.accounts = accounts;
    }

    @Override
    public Account get(long id) {
        return accounts.find(id).orElseThrow(() -> new NotFoundException("account", id));
    }

    @Override
    public Account getByLogin(String login) {
        return accounts.findByLogin(login).orElseThrow(() -> new NotFoundException("account", login));
    }

    @Override
    public boolean isLoginTaken(String login) {
        return accounts.findByLogin(login).isPresent();
    }

    @Override
    public Slice<Account> listActive(Paging paging) {
        return accounts.findActive(paging);
    }

    @Override
    public Map<Long, String> displayNames(List<Long> ids) {
        return accounts.findAll(ids).stream().collect(Collectors.toMap(Account::id, Account::displayName));
    }
}
