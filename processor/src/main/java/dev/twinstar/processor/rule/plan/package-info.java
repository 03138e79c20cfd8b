/** Puts a rule's clauses in order, as operations that do not depend on loops or Spark. */
@NullMarked
package dev.twinstar.processor.rule.plan;

import org.jspecify.annotations.NullMarked;
