package dev.twinstar.processor.rule.plan;

import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.SourceCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Describes a rule's clauses and its plan, for the generated method's Javadoc. */
public final class Description {
    private Description() {}

    public static List<String> ofClauses(List<Clause> clauses) {
        List<String> lines = new ArrayList<>();
        for (Clause clause : clauses) {
            if (clause instanceof Clause.Filter filter && filter.owner() != null) {
                String generator = lines.remove(lines.size() - 1);
                lines.add(generator.substring(0, generator.lastIndexOf(']')) + " if " + filter + "];");
            } else {
                lines.add(clause + ";");
            }
        }
        return lines;
    }

    public static List<String> ofPlan(List<Operation> plan) {
        List<String> lines = new ArrayList<>();
        for (Operation operation : plan) {
            lines.add(line(operation));
            if (operation instanceof Operation.Join join) {
                ofPlan(join.right()).forEach(line -> lines.add("  " + line));
                ofPlan(join.conditions()).forEach(line -> lines.add("  for each match, " + line));
            }
        }
        return lines;
    }

    private static String line(Operation operation) {
        if (operation instanceof Operation.Scan scan) {
            SourceCall call = scan.generator().call();
            String when = call == null || call.varying().isEmpty()
                    ? ""
                    : call.isChunked() ? ", for each chunk" : ", for each value";
            return "scan " + scan.generator() + when;
        } else if (operation instanceof Operation.Test test) {
            return "filter " + test.filter();
        } else if (operation instanceof Operation.Compute compute) {
            return "map " + compute.mapping();
        } else if (operation instanceof Operation.Arrange arrange) {
            return listed("arrange ", arrange.clauses());
        } else if (operation instanceof Operation.Parse parse) {
            return "read " + parse.number();
        } else if (operation instanceof Operation.Join join) {
            return join.kind().name().toLowerCase(Locale.ROOT) + " join" + listed(" on ", join.keys())
                    + listed(", keeping ", join.carried());
        }
        Operation.Group group = (Operation.Group) operation;
        return "group" + listed(" by ", group.keys()) + listed(": ", group.aggregates());
    }

    private static String listed(String before, List<?> items) {
        return items.isEmpty() ? "" : items.stream().map(Object::toString).collect(Collectors.joining(" ", before, ""));
    }
}
