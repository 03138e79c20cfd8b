package dev.twinstar.runtime.internal.jdbc.rows;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a result set with its columns in another order, for a mapper that reads by position. It is a proxy, since
 * {@code ResultSet} has about two hundred methods, and most results are in order and need none.
 */
final class ReorderedColumns implements InvocationHandler {
    /** The result set, or its metadata. */
    private final Object target;

    /** For each column that is shown, its index in the target. */
    private final List<Integer> order;

    private ReorderedColumns(Object target, List<Integer> order) {
        this.target = target;
        this.order = order;
    }

    /** The result with the columns at these indexes first, and then the others. */
    static ResultSet startingWith(int[] first, ResultSet results) throws SQLException {
        if (IntStream.range(0, first.length).allMatch(i -> first[i] == i + 1)) {
            return results;
        }
        IntStream all = IntStream.rangeClosed(1, results.getMetaData().getColumnCount());
        return view(
                ResultSet.class,
                results,
                IntStream.concat(Arrays.stream(first), all).distinct().boxed().toList());
    }

    private static <T> T view(Class<T> type, T target, List<Integer> order) {
        return type.cast(Proxy.newProxyInstance(
                ReorderedColumns.class.getClassLoader(), new Class<?>[] {type}, new ReorderedColumns(target, order)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        // An index that is out of range is left for the driver to refuse.
        if (arguments != null
                && takesColumnIndex(method)
                && arguments[0] instanceof Integer shown
                && shown >= 1
                && shown <= order.size()) {
            arguments[0] = order.get(shown - 1);
        }
        Object result;
        try {
            result = method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
        return switch (method.getName()) {
            case "findColumn" -> order.indexOf((Integer) result) + 1;
            case "getMetaData" -> view(ResultSetMetaData.class, (ResultSetMetaData) result, order);
            case "equals" -> arguments != null && arguments[0] == proxy;
            default -> result;
        };
    }

    /** The other methods that begin with an int move the cursor, or set how it fetches. */
    private static boolean takesColumnIndex(Method method) {
        String name = method.getName();
        return name.startsWith("get") || name.startsWith("is") || name.startsWith("update");
    }
}
