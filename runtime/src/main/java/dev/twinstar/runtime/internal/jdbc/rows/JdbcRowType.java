package dev.twinstar.runtime.internal.jdbc.rows;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.ValueFailures;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.dialect.Quoting;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.spi.RowReader;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A reader that users can pass to a method, or use with JDBC themselves. */
public final class JdbcRowType<T> implements RowType<T> {
    private final String name;
    private final Reader<T> reader;
    private final @Nullable JsonCodec json;

    private JdbcRowType(String name, Reader<T> reader, @Nullable JsonCodec json) {
        this.name = name;
        this.reader = reader;
        this.json = json;
    }

    public static <T> RowType<T> of(String name, RowReader<T> reader) {
        return new JdbcRowType<>(name, (Reader<T>) reader, null);
    }

    public static <T> RowType<T> byHand(List<String> columns, Mapper<T> mapper) {
        return of("RowType", HandReader.of(columns, Objects.requireNonNull(mapper, "mapper")));
    }

    public static <T> RowReader<T> readerOf(RowType<T> type) {
        if (Objects.requireNonNull(type, "the RowType") instanceof JdbcRowType<T> known) {
            return known.reader;
        }
        throw new IllegalArgumentException("A RowType must come from @Projected or RowType.of, but this is a "
                + type.getClass().getName());
    }

    @Override
    public List<String> columns() {
        return reader.columns().stream().map(column -> column.label().written()).toList();
    }

    @Override
    public String columnList(Connection connection) throws SQLException {
        Quoting quoting = Vendor.of(connection).quoting();
        return reader.columns().stream()
                .map(column -> selected(column, quoting))
                .collect(Collectors.joining(", "));
    }

    private static String selected(ReadColumn column, Quoting quoting) {
        Identifier table = column.table();
        String name = quoting.write(column.name());
        return table == null ? name : quoting.write(table) + "." + name + " AS " + quoting.write(column.label());
    }

    @Override
    public T map(ResultSet results) throws SQLException {
        try {
            if (reader.gathers()) {
                throw new ValueException("one row cannot fill the record's lists. Use list");
            }
            return open(results).get();
        } catch (ValueException e) {
            throw ValueFailures.of(e, name, "");
        }
    }

    @Override
    public List<T> list(ResultSet results) throws SQLException {
        try {
            Reader.Rows<T> rows = open(results);
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(rows.get());
            }
            return found;
        } catch (ValueException e) {
            throw ValueFailures.of(e, name, "");
        }
    }

    private Reader.Rows<T> open(ResultSet results) throws SQLException {
        Statement source = results.getStatement();
        if (source == null) {
            throw new ValueException("the result set comes from no statement, so its database is unknown");
        }
        return reader.open(
                new JdbcResult(results, CompiledStatement.of(name), Vendor.of(source.getConnection()), json));
    }

    @Override
    public RowType<T> withJsonCodec(JsonCodec codec) {
        return new JdbcRowType<>(name, reader, Objects.requireNonNull(codec, "codec"));
    }

    @Override
    public String toString() {
        return name + columns();
    }
}
