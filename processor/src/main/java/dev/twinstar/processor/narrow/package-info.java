/**
 * Narrowing, as a function from class bytes to class bytes. {@link Narrower} finds the calls of queries. For each,
 * {@link SiteAnalysis} follows the result through the bytecode to see which components can be read, in the domain of
 * {@link AbstractValue}s and with {@link JdkSummaries} for the JDK. {@link Rewriter} then gives the call those names. The one
 * rule is that whatever goes where it cannot be followed escapes, and all of a row that escapes is read.
 */
@NullMarked
package dev.twinstar.processor.narrow;

import org.jspecify.annotations.NullMarked;
