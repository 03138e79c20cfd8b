package dev.twinstar.peers.contenders;

import java.sql.SQLException;
import java.util.List;

/**
 * One library's way with the table of items.
 *
 * @param <R> its row, which is {@code Item} unless the library needs annotations of its own on the record
 */
public interface Contender<R extends Record> {
    Class<R> rowType();

    List<R> all() throws SQLException;

    R find(long id) throws SQLException;

    /** Calls the query for whole rows, and reads only their names. */
    List<String> names() throws SQLException;

    /** The same names, for which JDBC by hand selects that column alone. */
    default List<String> namesAlone() throws SQLException {
        return names();
    }

    /** Each is a {@link Product}, or else its twin. */
    List<?> products() throws SQLException;

    /** The row of this key and of the next four, by a query for each. */
    default List<R> five(long id) throws SQLException {
        // The pool gives a thread the connection that it last had.
        return List.of(find(id), find(id + 1), find(id + 2), find(id + 3), find(id + 4));
    }

    /** Inserts the rows in one transaction. */
    void addAll(List<R> rows) throws SQLException;
}
