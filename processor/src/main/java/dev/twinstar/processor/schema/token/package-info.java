/** A statement or script as a list of words, each with the form in which its dialect compares names. */
@NullMarked
package dev.twinstar.processor.schema.token;

import org.jspecify.annotations.NullMarked;
