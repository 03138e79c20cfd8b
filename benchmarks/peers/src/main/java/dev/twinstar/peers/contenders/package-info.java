/** The same work done with each library, in the way that its own manual advises. */
@NullMarked
package dev.twinstar.peers.contenders;

import org.jspecify.annotations.NullMarked;
