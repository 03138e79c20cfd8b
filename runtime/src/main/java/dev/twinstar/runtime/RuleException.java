package dev.twinstar.runtime;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A predicate of a rule threw an exception, which is the cause. */
public class RuleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String method;
    private final String predicate;

    /** The values need not be serializable. */
    private final transient @Nullable Map<String, @Nullable Object> variables;

    /** Makes an exception whose message has the method, the cause and the predicate. */
    public RuleException(String method, String predicate, Throwable cause) {
        this(method, predicate, cause, Map.of());
    }

    /** Makes an exception that also has the values of the variables, by name. */
    public RuleException(
            String method, String predicate, Throwable cause, Map<String, ? extends @Nullable Object> variables) {
        super(method + ": " + cause + "\n  Predicate: " + predicate, cause);
        this.method = method;
        this.predicate = predicate;
        this.variables = Collections.unmodifiableMap(new TreeMap<String, @Nullable Object>(variables));
    }

    /** The interface and method, as in {@code Reports.summarise}. */
    public String method() {
        return method;
    }

    /** The predicate as it was written, on one line. */
    public String predicate() {
        return predicate;
    }

    /**
     * The variables that the row had bound when it failed, by their names without sigils. They are kept out of the message,
     * since they may be private data. There are none on Spark, or after serialization.
     */
    public Map<String, @Nullable Object> variables() {
        return variables == null ? Collections.emptyMap() : variables;
    }
}
