package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.value.BoundValue;
import dev.twinstar.runtime.internal.value.Kind;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keys for a database that writes a value as text without loss, and gives such text the type that it is compared with. */
final class TextKeyColumns extends KeyColumns {
    private final @Nullable Pattern types;

    /** {@code types} matches the names of the types for which that holds; null if it holds for all. */
    TextKeyColumns(@Nullable Pattern types) {
        this.types = types;
    }

    @Override
    public String textType() {
        return "text";
    }

    @Override
    public boolean hasClasses() {
        return false;
    }

    @Override
    public void check(ResultColumn key) throws SQLException {
        if (types != null && !types.matcher(typeName(key)).matches()) {
            throw refusal(key);
        }
    }

    @Override
    public @Nullable Object read(ResultColumn key, ResultColumn text) throws SQLException {
        return text.string();
    }

    /** An enum's name is the kind of text that is sent without a type. */
    @Override
    public BoundValue bound(Object key) {
        return new BoundValue(Kind.ENUM, key.toString());
    }
}
