package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Parsed;
import dev.twinstar.processor.rule.parse.Syntax;
import java.util.List;
import java.util.function.Function;

/** Resolves the names in an order, a limit or a top. */
record ArrangingFlattener(Function<List<Syntax>, Expression> expressions) {
    Clause flatten(Parsed.Arranging parsed) {
        List<SortKey> keys = parsed.keys().stream()
                .map(key -> new SortKey(variable(key.variable()), key.descending()))
                .toList();
        if (parsed.count().isEmpty()) {
            return new Clause.Order(parsed.origin(), keys);
        }
        Expression count = expressions.apply(parsed.count());
        return keys.isEmpty()
                ? new Clause.Limit(parsed.origin(), count)
                : new Clause.Top(
                        parsed.origin(),
                        count,
                        parsed.per().stream().map(this::variable).toList(),
                        keys);
    }

    /** In an expression, {@code !done} may be a negated parameter. Here it may not. */
    private Variable variable(Syntax.Token token) {
        Variable variable = expressions.apply(List.of(token)).alone();
        if (variable == null) {
            throw new Mistake(Message.UNBOUND_VARIABLE, token.text(), "", "");
        }
        return variable;
    }
}
