/** Twinstar and its peers against JDBC by hand. {@link dev.twinstar.peers.Comparison} is the entry. */
@NullMarked
package dev.twinstar.peers;

import org.jspecify.annotations.NullMarked;
