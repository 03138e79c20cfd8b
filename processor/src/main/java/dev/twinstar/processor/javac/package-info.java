/** What only javac offers; above all, running the narrowing pass when it has written its class files. */
@NullMarked
package dev.twinstar.processor.javac;

import org.jspecify.annotations.NullMarked;
