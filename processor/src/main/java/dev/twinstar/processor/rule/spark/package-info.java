/** Lays a planned rule out as Spark's operations, which checks its columns, and then writes that layout. */
@NullMarked
package dev.twinstar.processor.rule.spark;

import org.jspecify.annotations.NullMarked;
