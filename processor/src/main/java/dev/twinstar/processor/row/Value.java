package dev.twinstar.processor.row;

import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.Change;
import javax.lang.model.type.TypeMirror;

/**
 * A component, parameter or result that is one column: its declared type, which may be an Optional, and its mapping.
 *
 * @param nonNull whether reading NULL is an error, although the type is no primitive
 */
public record Value(TypeMirror declared, boolean optional, Mapping mapping, boolean nonNull) {
    public Value(TypeMirror declared, boolean optional, Mapping mapping) {
        this(declared, optional, mapping, false);
    }

    /** Whether it is declared as a {@code Change}. The mapping, and {@code nonNull}, are then those of the new value. */
    public boolean isChange() {
        return Mirrors.is(declared, Change.class);
    }

    public Value nonNullIf(boolean promised) {
        return new Value(
                declared,
                optional,
                mapping,
                promised && !optional && !declared.getKind().isPrimitive());
    }
}
