package dev.twinstar.runtime.internal.text;

import dev.twinstar.Dialect;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The lexical rules that differ between dialects. */
enum Syntax {
    /** In MySQL, double quotes make a string too, and a backslash escapes in both kinds. */
    BACKSLASH_STRINGS,
    E_STRINGS,
    DOLLAR_QUOTES,
    DOLLAR_TAGS,
    BACKTICK_NAMES,
    BRACKET_NAMES,
    NESTED_COMMENTS,
    /** MySQL and MariaDB run what follows {@code /*!}, and MariaDB what follows {@code /*M!}. */
    EXECUTABLE_COMMENTS,
    HASH_COMMENTS,
    SLASH_COMMENTS,
    /** {@code 1--1} is arithmetic in MySQL. */
    DASH_COMMENTS_NEED_SPACE,
    RETURN_ENDS_COMMENT;

    static final List<Dialect> DATABASES =
            List.of(Dialect.POSTGRESQL, Dialect.MYSQL, Dialect.MARIADB, Dialect.SQLITE, Dialect.H2, Dialect.DUCKDB);

    static Set<Syntax> of(Dialect dialect) {
        return switch (dialect) {
            case POSTGRESQL, DUCKDB ->
                EnumSet.of(E_STRINGS, DOLLAR_QUOTES, DOLLAR_TAGS, NESTED_COMMENTS, RETURN_ENDS_COMMENT);
            case MYSQL, MARIADB ->
                EnumSet.of(
                        BACKSLASH_STRINGS,
                        BACKTICK_NAMES,
                        EXECUTABLE_COMMENTS,
                        HASH_COMMENTS,
                        DASH_COMMENTS_NEED_SPACE);
            case SQLITE -> EnumSet.of(BACKTICK_NAMES, BRACKET_NAMES);
            case H2 -> EnumSet.of(DOLLAR_QUOTES, BACKTICK_NAMES, NESTED_COMMENTS, SLASH_COMMENTS, RETURN_ENDS_COMMENT);
            case CQL, TEXT -> EnumSet.of(DOLLAR_QUOTES, SLASH_COMMENTS, RETURN_ENDS_COMMENT);
            case DEFAULT, PORTABLE ->
                EnumSet.of(
                        E_STRINGS,
                        DOLLAR_QUOTES,
                        DOLLAR_TAGS,
                        BACKTICK_NAMES,
                        NESTED_COMMENTS,
                        EXECUTABLE_COMMENTS,
                        RETURN_ENDS_COMMENT);
        };
    }
}
