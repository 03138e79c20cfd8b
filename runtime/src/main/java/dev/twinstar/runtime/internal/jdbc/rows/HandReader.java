package dev.twinstar.runtime.internal.jdbc.rows;

import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.Result;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Reads rows through a mapper that a user wrote. */
public final class HandReader<T> extends Reader<T> {
    private final List<ReadColumn> columns;
    private final RowType.Mapper<? extends T> mapper;

    private HandReader(List<ReadColumn> columns, RowType.Mapper<? extends T> mapper) {
        this.columns = columns;
        this.mapper = mapper;
    }

    /** The mapper gets the result as the statement gives it. */
    public static <T> HandReader<T> ofAnyColumns(RowType.Mapper<? extends T> mapper) {
        return new HandReader<>(List.of(), mapper);
    }

    /** The mapper gets the columns of these names first, wherever the statement has them. */
    static <T> HandReader<T> of(List<String> names, RowType.Mapper<T> mapper) {
        List<ReadColumn> columns = names.stream()
                .map(name -> ReadColumn.of(name, Identifier.parse(name), false))
                .toList();
        if (columns.isEmpty()
                || columns.stream().map(ReadColumn::key).distinct().count() < columns.size()
                || !names.stream().allMatch(Identifier::isWellFormed)) {
            throw new IllegalArgumentException(
                    "A RowType needs at least one column, each a name that no other has, but got " + names);
        }
        return new HandReader<>(columns, mapper);
    }

    @Override
    public List<ReadColumn> columns() {
        return columns;
    }

    /** A type may be made anew for each call, and its mapper must not be kept. */
    @Override
    public Object key() {
        return columns;
    }

    @Override
    public Rows<T> open(Result result) throws SQLException {
        if (!(result instanceof JdbcResult jdbc)) {
            throw new ValueException(
                    "a mapper written by hand reads a ResultSet, which an engine has not. Use a record");
        }
        ResultSet results = columns.isEmpty()
                ? jdbc.results()
                : ReorderedColumns.startingWith(result.positions(columns), jdbc.results());
        return result.each(() -> mapper.map(results));
    }
}
