/** Measurements. Each class with a {@code main} is one command in the manual's page on performance. */
@NullMarked
package dev.twinstar.benchmarks;

import org.jspecify.annotations.NullMarked;
