/** Turns a rule's text into predicates, whose names are not yet resolved. */
@NullMarked
package dev.twinstar.processor.rule.parse;

import org.jspecify.annotations.NullMarked;
