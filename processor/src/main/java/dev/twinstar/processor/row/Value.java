package dev.twinstar.processor.row;

import javax.lang.model.type.TypeMirror;

/** A component, parameter or result that is one column: its declared type, which may be an Optional, and its mapping. */
public record Value(TypeMirror declared, boolean optional, Mapping mapping) {}
