/** The annotation processor. {@link dev.twinstar.processor.TwinstarProcessor} explains the pipeline. */
@NullMarked
package dev.twinstar.processor;

import org.jspecify.annotations.NullMarked;
