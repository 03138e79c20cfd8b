/** Mistakes as data: the catalogue of messages, where each is placed, and how SQL is underlined. */
@NullMarked
package dev.twinstar.processor.diagnostic;

import org.jspecify.annotations.NullMarked;
