package dev.twinstar.processor.rule.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.rule.parse.Mistakes;
import dev.twinstar.processor.rule.parse.Parsed;
import dev.twinstar.processor.rule.parse.RuleParser;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.Flattener;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Variable;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.junit.jupiter.api.Test;

/** Parsing, flattening and planning, each seen apart and without a compiler. Every source has the components a and b. */
class StagesTest {
    private final Mistakes mistakes = new Mistakes();

    private List<Clause> flatten(String rule) {
        TypeMirror anyType = (TypeMirror) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TypeMirror.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "getKind" -> TypeKind.LONG;
                    case "hashCode" -> 0;
                    default -> true;
                });
        RuleScope scope = (RuleScope) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {RuleScope.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "rowsOf", "type" -> anyType;
                    case "isPlainClass" -> false;
                    case "requireConstruction" -> null;
                    case "componentsOf" ->
                        List.of(
                                new RuleScope.Component("a", "a", anyType, false),
                                new RuleScope.Component("b", "b", anyType, false));
                    case "isConstant" -> false;
                    default -> null;
                });
        List<Clause> clauses =
                Flattener.flatten(RuleParser.parse(rule, mistakes), scope, new Names(List.of("v")), mistakes);
        assertThat(mistakes.all()).isEmpty();
        return clauses;
    }

    /** The result takes the variables that are named. */
    private String plan(String rule, String... result) {
        Planner.Facts facts = new Planner.Facts() {
            @Override
            public boolean crossJoin() {
                return false;
            }

            @Override
            public boolean isStream(Clause.Generator generator) {
                return "stream".equals(generator.source());
            }

            @Override
            public boolean isTyped(Variable variable) {
                return !variable.name().equals("untyped");
            }

            @Override
            public boolean isDecimal(Variable variable) {
                return false;
            }

            @Override
            public boolean storesBothSides() {
                return false;
            }
        };
        Set<Variable> taken = Stream.of(result)
                .map(name -> new Variable(name, Variable.Sigil.REQUIRED, false))
                .collect(Collectors.toSet());
        return String.join("\n", Description.ofPlan(Planner.plan(new FlatRule(flatten(rule), taken), facts)));
    }

    @Test
    void separatorsCountOnlyAtTheirOwnDepth() {
        List<Parsed> parsed = RuleParser.parse("""
                [xs :> ?a "; :> //"]; // [not :> this;\r
                ;; f(() -> { g(); return ';'; }) /* :> */ :>* ?b;\r
                \r
                ?a > ?b;[sum ?b * 2 :> long ?s]""", mistakes);

        assertThat(parsed)
                .extracting(predicate -> predicate.getClass().getSimpleName() + " "
                        + predicate.origin().text())
                .containsExactly(
                        "Generator [xs :> ?a \"; :> //\"]",
                        "Mapping f(() -> {g(); return ';';}) :>* ?b",
                        "Filter ?a > ?b",
                        "Aggregate [sum ?b * 2 :> long ?s]");
    }

    @Test
    void flatteningNamesPositionsAndUndoesThreading() {
        assertThat(Description.ofClauses(flatten("""
                        [xs :> _ ?x]; [ys :> !y 3];
                        ?x + 1 |> f(2) |>> Math.max(3) |> g :> ?z;
                        h(?x |> f(), !y |> (v -> v.v() + v)) && !#y > 0 == false || !ok(?x ? 1 : 2)""")))
                .containsExactly(
                        "[xs :> b=?x];",
                        "[ys :> a=!y b=3];",
                        "g(Math.max(3, f(?x + 1, 2))) :> ?z;",
                        "h(f(?x), switch (0) {default -> {var v2 = !y; yield v2.v() + v2;}}) && !#y > 0 == false || !ok(?x ? 1 : 2);");
    }

    @Test
    void filtersRunAsSoonAsTheyCanAndMapsAfterTheInnerJoins() {
        assertThat(plan("""
                        f(?#x) :> ?m; [xs :> ?k ?y]; p(?x); g(?y) :> ?typed; g(?y) :> ?untyped; q(?y);
                        ?m > ?y; [stream :> ?k ?x]; ?#x > 0; [sum ?untyped :> ?s]; ?s > 0""", "typed", "s")).isEqualTo("""
                        scan [stream :> a=?k b=?x]
                        filter p(?x)
                        read ?#x
                        filter ?#x > 0
                        inner join on ?k, keeping ?y
                          scan [xs :> a=?k b=?y]
                          filter q(?y)
                        map f(?#x) :> ?m
                        filter ?m > ?y
                        map g(?y) :> ?typed
                        map g(?y) :> ?untyped
                        group by ?typed: [sum ?untyped :> ?s]
                        filter ?s > 0""");
    }

    @Test
    void aComputedKeyIsHashedOnBothSides() {
        assertThat(plan("[xs :> ?x _]; [ys :> ?y _]; low(?x) :> ?k; trim(?y) :> ?untyped; low(?untyped) :> ?k", "k"))
                .isEqualTo("""
                        scan [xs :> a=?x]
                        map low(?x) :> ?k
                        inner join on ?k
                          scan [ys :> a=?y]
                          map trim(?y) :> ?untyped
                          map low(?untyped) :> ?k""");
    }

    @Test
    void onlyTheMapsOfAKeyRunBeforeItsJoinAndAfterTheJoinsThatNeedNone() {
        assertThat(plan("[xs :> ?k ?x]; f(?x) :> ?j; g(?j) :> ?m; [ys :> ?j ?k]; [zs :> ?k _]", "m"))
                .isEqualTo("""
                        scan [xs :> a=?k b=?x]
                        inner join on ?k
                          scan [zs :> a=?k]
                        map f(?x) :> ?j
                        inner join on ?j ?k
                          scan [ys :> a=?j b=?k]
                        map g(?j) :> ?m""");
    }

    @Test
    void conditionsAndDistinctAreDescribed() {
        String rule = "[xs :> ?k ?x]; [exists ys :> ?k ?y if ?y > 0]; [zs :> ?k !!z if !!z > ?x];"
                + " [count distinct !!z :> ?n]";
        assertThat(Description.ofClauses(flatten(rule)))
                .containsExactly(
                        "[xs :> a=?k b=?x];",
                        "[exists ys :> a=?k b=?y if ?y > 0];",
                        "[zs :> a=?k b=!!z if !!z > ?x];",
                        "[count distinct !!z :> ?n];");
        assertThat(plan(rule, "n")).isEqualTo("""
                scan [xs :> a=?k b=?x]
                semi join on ?k
                  scan [exists ys :> a=?k b=?y]
                  filter ?y > 0
                left join on ?k, keeping !!z
                  scan [zs :> a=?k b=!!z]
                  for each match, filter !!z > ?x
                group: [count distinct !!z :> ?n]""");
    }

    @Test
    void filtersGoInsideANegationAndAfterAnOuterJoin() {
        assertThat(plan("[zs :> ?k !!z]; !!z == null; [not ys :> ?k ?y]; ?y > ?x; ?y > 0; [xs :> ?k ?x]", "k"))
                .isEqualTo("""
                        scan [xs :> a=?k b=?x]
                        anti join on ?k, keeping ?y
                          scan [not ys :> a=?k b=?y]
                          filter ?y > 0
                          for each match, filter ?y > ?x
                        left join on ?k, keeping !!z
                          scan [zs :> a=?k b=!!z]
                        filter !!z == null""");
    }
}
