/** A small shop that sells coffee and the things to make it with. {@link dev.twinstar.sample.Main} runs a day in it. */
@NullMarked
package dev.twinstar.sample;

import org.jspecify.annotations.NullMarked;
