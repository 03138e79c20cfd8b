package helpdesk.attachment;

import dev.twinstar.Id;
import dev.twinstar.Table;
import java.util.Objects;

@Table("attachment")
public record Attachment(
        @Id(generated = true) long id,
        long ticketId,
        String fileName,
        String contentType,
        long size,
        byte[] content,
        long uploaderId) {
    public Attachment {
        Objects.requireNonNull(fileName, "fileName");
        Objects.requireNonNull(contentType, "contentType");
        Objects.requireNonNull(content, "content");
    }
}
