/** What differs between databases and their drivers: {@code Vendor} is standard JDBC, and each subclass a departure. */
@NullMarked
package dev.twinstar.runtime.internal.database;

import org.jspecify.annotations.NullMarked;
