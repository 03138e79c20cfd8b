package dev.twinstar.tests.support;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import javax.sql.DataSource;

/** Counts the JDBC calls made through a data source, makes chosen ones throw, and tracks what is left open. */
public final class Saboteur {
    private static final Set<String> UNCHECKED = Set.of("hashCode", "equals", "toString");

    private final List<String> calls = new ArrayList<>();
    private final List<SQLException> thrown = new ArrayList<>();
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private final BiPredicate<Integer, String> fails;

    /** {@code fails} is given the number of each call, from 0, and its name. */
    public Saboteur(BiPredicate<Integer, String> fails) {
        this.fails = fails;
    }

    /** A pool of one connection, which stays open so that its state can be looked at. */
    public DataSource pool(Connection connection) {
        return Proxies.dataSource(() -> {
            maybeFail("DataSource.getConnection");
            return watch(Connection.class, connection);
        });
    }

    private <T> T watch(Class<T> type, T target) {
        open.add(target);
        return Proxies.around(type, target, (method, arguments, call) -> {
            if (UNCHECKED.contains(method)) {
                return call.proceed();
            }
            if (method.equals("close")) {
                open.remove(target);
                if (type != Connection.class) {
                    call.proceed();
                }
            }
            maybeFail(type.getSimpleName() + "." + method);
            if (method.equals("close") || method.equals("abort")) {
                return null;
            }
            Object result = call.proceed();
            if (method.equals("prepareStatement")) {
                return watch(PreparedStatement.class, (PreparedStatement) result);
            }
            return result instanceof ResultSet results && !method.equals("getMetaData")
                    ? watch(ResultSet.class, results)
                    : result;
        });
    }

    private void maybeFail(String call) throws SQLException {
        calls.add(call);
        if (fails.test(calls.size() - 1, call)) {
            thrown.add(new SQLException("sabotaged " + call));
            throw thrown.get(thrown.size() - 1);
        }
    }

    public List<String> calls() {
        return calls;
    }

    public List<SQLException> thrown() {
        return thrown;
    }

    public int leftOpen() {
        return open.size();
    }
}
