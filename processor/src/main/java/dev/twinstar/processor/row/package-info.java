/** Values, converters and records: how each is stored, and the code that binds and reads it. */
@NullMarked
package dev.twinstar.processor.row;

import org.jspecify.annotations.NullMarked;
