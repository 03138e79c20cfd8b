/** An interface and its methods, as read and before any kind of method has looked at them. */
@NullMarked
package dev.twinstar.processor.model;

import org.jspecify.annotations.NullMarked;
