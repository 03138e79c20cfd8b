package dev.twinstar.processor.rule.parse;

import java.util.ArrayList;
import java.util.List;

/** Reads the arguments of a source, as in {@code [products(?sku, "EUR") :> ...]}. */
final class ArgumentParser {
    private ArgumentParser() {}

    /** The arguments that end what stands before a generator's arrow; none if it does not end in a call. */
    static List<List<Syntax>> atEndOf(List<Syntax> head) {
        List<List<Syntax>> arguments = new ArrayList<>();
        if (head.size() < 2
                || !(head.get(head.size() - 1) instanceof Syntax.Group group)
                || !group.isGroup("()")
                || group.items().isEmpty()) {
            return arguments;
        }
        List<Syntax> rest = group.items();
        for (int comma = Syntax.indexOf(rest, ","); comma >= 0; comma = Syntax.indexOf(rest, ",")) {
            arguments.add(rest.subList(0, comma));
            rest = rest.subList(comma + 1, rest.size());
        }
        arguments.add(rest);
        if (arguments.stream().anyMatch(List::isEmpty)) {
            throw RuleParser.syntax("An argument is missing. Write them as in [prices(?sku, \"EUR\") :> ...]");
        }
        return arguments;
    }
}
