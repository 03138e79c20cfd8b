/** Runs the narrowing pass when javac has written its class files. Under any other compiler there is none. */
@NullMarked
package dev.twinstar.processor.javac;

import org.jspecify.annotations.NullMarked;
