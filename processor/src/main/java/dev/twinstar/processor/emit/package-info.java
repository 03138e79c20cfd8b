/** What all generated code shares: names, the members of a class, and the one exit to the {@code Filer}. */
@NullMarked
package dev.twinstar.processor.emit;

import org.jspecify.annotations.NullMarked;
