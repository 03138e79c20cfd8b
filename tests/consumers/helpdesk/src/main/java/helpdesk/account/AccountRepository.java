package helpdesk.account;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Crud;
import dev.twinstar.runtime.Paging;
import dev.twinstar.runtime.Slice;
import java.util.Optional;
import org.springframework.stereotype.Repository;

@Repository
@Queries(schema = "schema.sql", dialect = Dialect.POSTGRESQL)
interface AccountRepository extends Crud<Account, Long> {
    @Query("SELECT ** FROM account WHERE login = :login")
    Optional<Account> findByLogin(String login);

    @Query("SELECT ** FROM account WHERE active ORDER BY display_name")
    Slice<Account> findActive(Paging paging);
}
