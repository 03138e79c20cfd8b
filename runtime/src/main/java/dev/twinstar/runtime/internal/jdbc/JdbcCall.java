package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.runtime.internal.text.Usage;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Elements;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.Stored;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.ValueType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call of a generated method: gathers the arguments, then runs the statement. */
final class JdbcCall implements Call {
    private final JdbcDatabase database;
    private final CompiledStatement statement;
    private final List<Argument> arguments = new ArrayList<>();
    private String sql = "";
    private long rows;

    /** What is done with the statement once it is prepared and bound. */
    private interface Work<R extends @Nullable Object> {
        R run(PreparedStatement prepared, Vendor vendor) throws SQLException;
    }

    JdbcCall(JdbcDatabase database, CompiledStatement statement) {
        this.database = database;
        this.statement = statement;
    }

    @Override
    public <T> void bind(String name, ValueType<T> type, @Nullable T value) {
        arguments.add(new Argument(name, write(name, type, value), Usage.VALUE));
    }

    @Override
    public <T> void bindOperand(String name, ValueType<T> type, @Nullable T value) {
        arguments.add(new Argument(name, write(name, type, value), Usage.OPERAND));
    }

    /** A number stands in for the value, because PostgreSQL cannot infer a type from IS NULL. */
    @Override
    public <T> void bindNullTest(String name, ValueType<T> type, @Nullable T value) {
        boolean absent = write(name, type, value).value() == null;
        arguments.add(new Argument(name, new Stored(Kind.INT, absent ? null : 1), Usage.NULL_TEST));
    }

    @Override
    public <T> void bindList(String name, ValueType<T> type, @Nullable T values) {
        Stored stored = write(name, type, values);
        if (stored.kind() != Kind.ARRAY) {
            // A Java expression that gave one value.
            stored = new Stored(Kind.ARRAY, new Elements(List.of(stored.kind()), List.of(stored)));
        } else if (stored.value() == null && isNullTested(name)) {
            stored = new Stored(Kind.ARRAY, new Elements(Codec.of(type).innerKinds(), List.of()));
        } else if (stored.value() == null) {
            throw refused(name, new ValueException("the list is null. Pass an empty one to match nothing"));
        }
        arguments.add(new Argument(name, stored, Usage.LIST));
    }

    /** Whether this is the list in {@code :ids IS NULL OR id IN (:ids)}. */
    private boolean isNullTested(String name) {
        return arguments.stream()
                .anyMatch(earlier ->
                        earlier.usage() == Usage.NULL_TEST && earlier.name().equals(name));
    }

    private <T> Stored write(String name, ValueType<T> type, @Nullable T value) {
        try {
            return Codec.of(type).write(value, database.json);
        } catch (RuntimeException e) {
            throw refused(name, e);
        }
    }

    private DatabaseException refused(String name, RuntimeException cause) {
        return Failures.of(Failures.binding(name, cause), statement.method, statement.draft());
    }

    @Override
    public <T extends @Nullable Object> T one(RowReader<T> reader) {
        return query(reader, 1, 1).get(0);
    }

    @Override
    public <T extends @Nullable Object> @Nullable T oneOrNull(RowReader<T> reader) {
        List<T> found = query(reader, 0, 1);
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public <T extends @Nullable Object> List<T> list(RowReader<T> reader) {
        return query(reader, 0, Integer.MAX_VALUE);
    }

    @Override
    public <T extends @Nullable Object> Set<T> set(RowReader<T> reader) {
        return new LinkedHashSet<>(list(reader));
    }

    private <T extends @Nullable Object> List<T> query(RowReader<T> reader, int least, int most) {
        return run((prepared, vendor) -> {
            try (ResultSet results = prepared.executeQuery()) {
                Reader.Mapper<T> mapper = ((Reader<T>) reader).open(results, statement, vendor, database.json);
                List<T> found = new ArrayList<>(most == 1 ? 1 : 10);
                while (results.next()) {
                    if (rows++ == most) {
                        throw new TooManyRowsException(statement.method, sql);
                    }
                    found.add(mapper.map());
                }
                if (found.size() < least) {
                    throw new NoRowException(statement.method, sql);
                }
                return found;
            }
        });
    }

    @Override
    public long update() {
        return run((prepared, vendor) -> {
            if (!prepared.execute()) {
                boolean stale = vendor.repeatsLastCount()
                        && !statement.spelling(vendor.quoting()).writesRows();
                rows = stale ? 0 : Math.max(0, prepared.getLargeUpdateCount());
                return rows;
            }
            // A write with RETURNING gives a row for each that it affects.
            try (ResultSet results = prepared.getResultSet()) {
                while (results.next()) {
                    rows++;
                }
            }
            return rows;
        });
    }

    private <R extends @Nullable Object> R run(Work<R> work) {
        long started = database.listeners.now();
        R result;
        try (Lease lease = new Lease(database.source)) {
            Connection connection = lease.begin();
            Vendor vendor = database.vendor(connection);
            BoundSql bound = BoundSql.render(statement, arguments, vendor);
            sql = bound.sql();
            started = database.listeners.now();
            try (PreparedStatement prepared = connection.prepareStatement(sql)) {
                bound.bind(prepared, vendor);
                result = work.run(prepared, vendor);
            }
            lease.succeed();
        } catch (SQLException e) {
            throw told(Failures.of(e, statement.method, shownSql()), started);
        } catch (ValueException e) {
            throw told(Failures.of(e, statement.method, shownSql()), started);
        } catch (RuntimeException e) {
            throw told(e, started);
        }
        database.listeners.tell(statement.method, sql, started, rows, null);
        return result;
    }

    private RuntimeException told(RuntimeException failure, long started) {
        database.listeners.tell(statement.method, shownSql(), started, rows, failure);
        return failure;
    }

    private String shownSql() {
        return sql.isEmpty() ? statement.draft() : sql;
    }
}
