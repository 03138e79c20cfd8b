package helpdesk.account;

import dev.twinstar.Id;
import dev.twinstar.Table;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Table("account")
public record Account(
        @Id(generated = true) long id,
        String login,
        String displayName,
        String email,
        Role role,
        String passwordHash,
        @Nullable String bio,
        boolean active) {
    public Account {
        Objects.requireNonNull(login, "login");
        Objects.requireNonNull(displayName, "displayName");
        Objects.requireNonNull(email, "email");
        Objects.requireNonNull(role, "role");
        Objects.requireNonNull(passwordHash, "passwordHash");
    }

    public boolean canBeAssigned() {
        return active && role != Role.CUSTOMER;
    }
}
