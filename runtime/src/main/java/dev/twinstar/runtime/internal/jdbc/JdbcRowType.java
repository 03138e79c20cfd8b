package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.internal.text.Quoting;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.vendor.Vendor;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A generated reader, offered to code that uses JDBC itself. */
record JdbcRowType<T>(
        String name, RecordReader<T> reader, @Nullable JsonCodec json) implements RowType<T> {
    @Override
    public List<String> columns() {
        return reader.columns().stream().map(column -> column.name().written()).toList();
    }

    @Override
    public String columnList(Connection connection) throws SQLException {
        Quoting quoting = Vendor.of(connection).quoting();
        return reader.columns().stream()
                .map(column -> quoting.write(column.name()))
                .collect(Collectors.joining(", "));
    }

    @Override
    public T map(ResultSet results) throws SQLException {
        try {
            return open(results).map();
        } catch (ValueException e) {
            throw Failures.of(e, name, "");
        }
    }

    @Override
    public List<T> list(ResultSet results) throws SQLException {
        try {
            Reader.Mapper<T> mapper = open(results);
            List<T> rows = new ArrayList<>();
            while (results.next()) {
                rows.add(mapper.map());
            }
            return rows;
        } catch (ValueException e) {
            throw Failures.of(e, name, "");
        }
    }

    private Reader.Mapper<T> open(ResultSet results) throws SQLException {
        Statement source = results.getStatement();
        if (source == null) {
            throw new ValueException("the result set comes from no statement, so its database is unknown");
        }
        return reader.open(results, CompiledStatement.of(name), Vendor.of(source.getConnection()), json);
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
