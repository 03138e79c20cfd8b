package helpdesk.account;

import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Slice;
import java.util.List;
import java.util.Map;

public interface AccountService {
    Account get(long id);

    Account getByLogin(String login);

    boolean isLoginTaken(String login);

    Slice<Account> listActive(Paging paging);

    Map<Long, String> displayNames(List<Long> ids);
}
