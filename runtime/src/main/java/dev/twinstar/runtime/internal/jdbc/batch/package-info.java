/** Sends the elements of a batch, in the driver's batches or by a bulk insert. */
@NullMarked
package dev.twinstar.runtime.internal.jdbc.batch;

import org.jspecify.annotations.NullMarked;
