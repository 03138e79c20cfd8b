package blog;

import dev.twinstar.Id;
import dev.twinstar.Table;
import dev.twinstar.Version;
import org.jspecify.annotations.Nullable;

@Table("article")
record Article(
        @Id(generated = true) Long id,
        @Version int version,
        String author,
        String title,
        @Nullable String summary,
        String body) {}
