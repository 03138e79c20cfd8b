package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.Runner;
import dev.twinstar.runtime.spi.SqlStatement;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A database reached through JDBC. */
final class JdbcDatabase implements Database, Runner {
    final ConnectionSource source;
    final Listeners listeners;
    final @Nullable JsonCodec json;
    private volatile @Nullable Vendor vendor;

    JdbcDatabase(ConnectionSource source, Listeners listeners, @Nullable JsonCodec json) {
        this.source = source;
        this.listeners = listeners;
        this.json = json;
    }

    @Override
    public Call call(SqlStatement statement) {
        return new JdbcCall(this, (CompiledStatement) statement);
    }

    /** The first connection says which database this is. */
    Vendor vendor(Connection connection) throws SQLException {
        Vendor known = vendor;
        if (known == null) {
            known = Vendor.of(connection);
            vendor = known;
        }
        return known;
    }
}
