/** From the compiler's mirrors to the model. */
@NullMarked
package dev.twinstar.processor.read;

import org.jspecify.annotations.NullMarked;
