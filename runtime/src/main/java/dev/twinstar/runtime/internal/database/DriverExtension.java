package dev.twinstar.runtime.internal.database;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** Calls a method of one of a driver's own types. The runtime depends on no driver, so it goes by name. */
final class DriverExtension {
    private DriverExtension() {}

    /** The target is a connection, which is unwrapped, or an object of the driver's. */
    static Object call(Object target, String type, String name, Object... arguments) throws SQLException {
        Object ofDriver = target instanceof Connection connection
                ? connection.getMetaData().unwrap(DatabaseMetaData.class)
                : target;
        try {
            Class<?> extension = Class.forName(type, false, ofDriver.getClass().getClassLoader());
            return find(extension, name, arguments)
                    .invoke(target instanceof Connection connection ? connection.unwrap(extension) : target, arguments);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof SQLException refusal
                    ? refusal
                    : new SQLException("The driver's " + type + "." + name + " could not be called", e);
        }
    }

    private static Method find(Class<?> type, String name, Object[] arguments) throws NoSuchMethodException {
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name) && takes(method.getParameterTypes(), arguments)) {
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static boolean takes(Class<?>[] parameters, Object[] arguments) {
        boolean takes = parameters.length == arguments.length;
        for (int i = 0; takes && i < parameters.length; i++) {
            takes = parameters[i].isInstance(arguments[i]);
        }
        return takes;
    }
}
