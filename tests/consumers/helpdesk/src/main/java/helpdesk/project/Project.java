package helpdesk.project;

import dev.twinstar.Id;
import dev.twinstar.Table;
import java.util.Objects;

@Table("project")
public record Project(
        @Id(generated = true) long id, String code, String name, String description, long leadId, boolean archived) {
    public Project {
        if (code == null || code.isBlank()) {
            throw new IllegalArgumentException("A project needs a code");
        }
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(description, "description");
    }
}
