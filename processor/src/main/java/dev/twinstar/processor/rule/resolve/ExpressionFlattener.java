package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Separates an expression's variables from its Java, and qualifies the names that generated code could not see. */
final class ExpressionFlattener {
    private final Map<String, Variable> variables;
    private final RuleScope scope;
    private final List<Expression.Piece> pieces = new ArrayList<>();
    private final Set<String> bareWords;
    private boolean certain = true;

    private ExpressionFlattener(List<Syntax> items, Map<String, Variable> variables, RuleScope scope) {
        this.variables = variables;
        this.scope = scope;
        this.bareWords = Syntax.bareWords(items).collect(Collectors.toSet());
    }

    /** {@code variables} are those that the rule binds, by name. */
    static Expression flatten(List<Syntax> items, Map<String, Variable> variables, RuleScope scope) {
        ExpressionFlattener flattener = new ExpressionFlattener(items, variables, scope);
        flattener.add(items);
        return new Expression(List.copyOf(flattener.pieces));
    }

    private void add(List<Syntax> items) {
        for (int i = 0; i < items.size(); i++) {
            Syntax item = items.get(i);
            if (i > 0
                    && (item.spaced()
                            || (item.is(Syntax.Kind.VARIABLE)
                                    && items.get(i - 1).is(Syntax.Kind.WORD)))) {
                java(" ");
            }
            certain &= !item.is("&&", "||", "?", "->", "switch") && !item.isGroup("{}");
            Syntax next = i + 1 < items.size() ? items.get(i + 1) : null;
            if (item instanceof Syntax.Group group) {
                java(group.brackets().substring(0, 1));
                add(group.items());
                java(group.brackets().substring(1));
            } else if (item.is(Syntax.Kind.VARIABLE)) {
                variable((Syntax.Token) item, next);
            } else if (item.is(Syntax.Kind.WORD) && !(i > 0 && items.get(i - 1).is(".", "::", "case"))) {
                word(
                        ((Syntax.Token) item).text(),
                        next,
                        i > 0 && items.get(i - 1).is("new"));
            } else {
                java(((Syntax.Token) item).text());
            }
        }
    }

    private void variable(Syntax.Token token, @Nullable Syntax next) {
        boolean called = next != null && next.isGroup("()");
        Variable bound = called && !token.isNumber() ? null : variables.get(token.name());
        if (bound == null && isJava(token, next)) {
            certain &= !token.marks().equals("?");
            java(token.marks());
            word(token.name(), next, false);
            return;
        } else if (bound == null) {
            String ternary = token.marks().equals("?") && !token.isNumber()
                    ? " If this is a ternary, put a space after the question mark."
                    : "";
            throw new Mistake(Message.UNBOUND_VARIABLE, token.text(), nearest(token.name()), ternary);
        }
        if (!bound.isRequired() && !token.isNumber() && bareWords.contains(bound.name())) {
            throw new Mistake(Message.VARIABLE_OR_NEGATION, token.text(), bound.name());
        }
        boolean negated = bound.sigil() == Variable.Sigil.OUTER && token.marks().equals("!!!");
        if (!negated && !token.marks().equals(bound.sigil().marks)) {
            throw new Mistake(
                    Message.TWO_SIGILS, bound, token.text(), bound.isRequired() ? "!" + bound : "!(" + bound + ")");
        }
        if (negated) {
            java("!");
        }
        pieces.add(new Expression.Use(new Variable(bound.name(), bound.sigil(), token.isNumber()), certain));
    }

    /** A word after an exclamation mark is taken for a misspelt variable only where Java could make nothing of it. */
    private boolean isJava(Syntax.Token token, @Nullable Syntax next) {
        String name = token.name();
        if (token.isNumber() || token.marks().equals("?")) {
            return !token.isNumber() && SourceVersion.isKeyword(name);
        }
        return SourceVersion.isKeyword(name)
                || bareWords.contains(name)
                || scope.parameter(name) != null
                || scope.isConstant(name)
                || (next != null && next.isGroup("()"))
                || (next != null
                        && next.is(".")
                        && (Character.isUpperCase(name.charAt(0))
                                || nearest(name).isEmpty()));
    }

    private String nearest(String name) {
        return Display.nearest(name, variables.keySet())
                .map(near -> " Did you mean " + variables.get(near) + "?")
                .orElse("");
    }

    private void word(String name, @Nullable Syntax next, boolean made) {
        if (!made && next != null && next.isGroup("()")) {
            TypeElement owner = scope.ownerOfStatic(name);
            if (owner != null) {
                pieces.add(new Expression.TypeName(owner));
                java(".");
            }
            java(name);
            return;
        }
        String parameter = scope.parameter(name);
        boolean mayBeClass = parameter == null && Character.isUpperCase(name.codePointAt(0)) && !scope.isConstant(name);
        TypeElement type = mayBeClass ? scope.classNamed(name) : null;
        pieces.add(
                type != null
                        ? new Expression.TypeName(type)
                        : new Expression.Java(Objects.requireNonNullElse(parameter, name)));
    }

    private void java(String text) {
        pieces.add(new Expression.Java(text));
    }
}
