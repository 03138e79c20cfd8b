package dev.twinstar.processor.model;

import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * A method's parameter.
 *
 * @param name what SQL calls it
 * @param javaName what generated code calls it
 */
public record Parameter(VariableElement element, TypeMirror type, String name, String javaName, boolean nullable) {
    /** Whether the compiler made the name up, for want of one in a class file. */
    public static boolean isMadeUp(String name) {
        return name.matches("arg\\d+");
    }
}
