package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.runtime.internal.text.lex.Part;
import java.util.List;

/**
 * The statement that gives a page's total.
 *
 * @param values for each of its placeholders, the index of a value that the call binds
 * @param always whether it is needed even for a page that is not full, since the statement may drop some of a page's rows
 * @param fillings what makes it of the page's text; none if it was written by hand, or is yet to be
 */
public record CountStatement(List<Part> parts, List<Integer> values, boolean always, List<Filling> fillings) {}
