package dev.twinstar.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.metadata.Metadata;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import com.datastax.oss.driver.api.core.type.ListType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Says which row each write of one statement goes to. A part of the key that is not known is left out. */
final class RowKeys {
    private final int[] placeholders;

    RowKeys(PreparedStatement statement, Metadata schema) {
        placeholders = IntStream.range(0, statement.getVariableDefinitions().size())
                .filter(i -> statement.getPartitionKeyIndices().contains(i)
                        || separatesRows(statement.getVariableDefinitions().get(i), schema))
                .toArray();
    }

    private static boolean separatesRows(ColumnDefinition placeholder, Metadata schema) {
        return schema
                .getKeyspace(placeholder.getKeyspace())
                .flatMap(keyspace -> keyspace.getTable(placeholder.getTable()))
                .filter(table -> !hasStaticList(table))
                .stream()
                .flatMap(table -> table.getPrimaryKey().stream())
                .anyMatch(column -> column.getName().equals(placeholder.getName()));
    }

    /** The rows of a partition all append to such a list, so they count as one row. */
    private static boolean hasStaticList(TableMetadata table) {
        return table.getColumns().values().stream()
                .anyMatch(column -> column.isStatic() && column.getType() instanceof ListType list && !list.isFrozen());
    }

    List<Optional<ByteBuffer>> of(BoundStatement write) {
        return IntStream.of(placeholders)
                .mapToObj(i -> Optional.ofNullable(write.getBytesUnsafe(i)).map(ByteBuffer::duplicate))
                .toList();
    }
}
