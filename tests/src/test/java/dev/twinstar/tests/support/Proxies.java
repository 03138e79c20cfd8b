package dev.twinstar.tests.support;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import javax.sql.DataSource;

/** Stand-ins for JDBC objects, to watch or disturb the calls to them. */
public final class Proxies {
    private Proxies() {}

    public interface Proceed {
        Object proceed() throws Throwable;
    }

    public interface Advice {
        Object advise(String method, Object[] arguments, Proceed call) throws Throwable;
    }

    public static <T> T around(Class<T> type, Object target, Advice advice) {
        InvocationHandler handler = (proxy, method, arguments) -> advice.advise(method.getName(), arguments, () -> {
            try {
                method.setAccessible(true);
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
        return type.cast(Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    public static DataSource dataSource(Proceed connect) {
        return around(
                DataSource.class,
                new Object(),
                (method, arguments, call) -> method.equals("getConnection") ? connect.proceed() : call.proceed());
    }
}
