package helpdesk.account;

import org.mapstruct.Mapper;

@Mapper(componentModel = "spring")
interface AccountMapper {
    record Profile(String login, String displayName, Role role, String bio) {}

    record Summary(long id, String displayName) {}

    Profile toProfile(Account account);

    Summary toSummary(Account account);
}
