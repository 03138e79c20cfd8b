/** Stores {@code @Json} values with Jackson 3. */
@NullMarked
package dev.twinstar.jackson;

import org.jspecify.annotations.NullMarked;
