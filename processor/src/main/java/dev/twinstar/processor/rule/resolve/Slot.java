package dev.twinstar.processor.rule.resolve;

import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A place in a row that is bound to a variable, or must equal a constant.
 *
 * @param component null for the row itself
 * @param type null if only the Java compiler knows it
 */
public record Slot(
        RuleScope.@Nullable Component component,
        @Nullable TypeMirror type,
        @Nullable Variable variable,
        @Nullable Expression constant) {
    @Override
    public String toString() {
        return (component == null ? "" : component.name() + "=") + (variable != null ? variable : constant);
    }
}
