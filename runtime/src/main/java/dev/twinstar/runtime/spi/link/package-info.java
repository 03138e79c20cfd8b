/** What narrowed calls are linked by. Like the rest of {@code spi}, it is for generated and rewritten classes alone. */
@NullMarked
package dev.twinstar.runtime.spi.link;

import org.jspecify.annotations.NullMarked;
