package dev.twinstar.processor.statement;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import dev.twinstar.Dialect;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.row.ConstructionText;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.runtime.internal.text.lex.Part;
import dev.twinstar.runtime.internal.text.narrow.Narrowing;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.spi.link.Narrowable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * What the narrowing pass must know of a method that returns records or classes.
 *
 * @param verdict what the statement can lose, as far as its text is known
 * @param refusal why the statement cannot be narrowed, or empty
 */
public record Narrowability(RecordModel record, boolean single, Narrowing verdict, String refusal) {
    /** Null unless the method is a query for a record or class that the compiler knows. */
    static @Nullable Narrowability of(Annotated query, Result result, StatementModel.Text text, Dialect dialect) {
        if (!(result instanceof Result.Rows rows) || !(rows.row() instanceof Result.RecordRow row)) {
            return null;
        }
        List<ReadColumn> columns = row.record().columns();
        Narrowing verdict = Narrowing.atBest(columns);
        String refusal =
                !query.flag("narrow") ? "narrow = false" : rows.shape() == Shape.SET ? "a Set compares whole rows" : "";
        if (refusal.isEmpty() && rows.key() != null) {
            refusal = "rows are not followed into the Map of @KeyedBy";
        }
        if (refusal.isEmpty() && text instanceof StatementModel.Constant constant) {
            verdict = Narrowing.judge(Part.draft(constant.parts(), dialect), dialect, constant.handWritten(), columns);
            refusal = verdict.refusal();
        }
        if (columns.stream()
                                .mapToInt(column -> column.component().length()
                                        + 2
                                        + (column.list().isEmpty()
                                                ? 0
                                                : column.list().length() + 2))
                                .sum()
                        > StatementWriter.LONGEST_STRING
                || ConstructionText.of(row.record()).length() > StatementWriter.LONGEST_STRING) {
            refusal = "the record has too many columns";
        }
        return new Narrowability(
                row.record(), rows.shape() == Shape.ONE || rows.shape() == Shape.NULLABLE, verdict, refusal);
    }

    public Narrowability refused(String reason) {
        return new Narrowability(record, single, verdict, reason);
    }

    public ClassName row() {
        return ClassName.get((TypeElement) record.type().asElement());
    }

    public String construction() {
        return ConstructionText.of(record);
    }

    public AnnotationSpec annotation() {
        AnnotationSpec.Builder annotation = AnnotationSpec.builder(Narrowable.class);
        List<ReadColumn> columns = record.columns();
        annotation.addMember("row", "$T.class", row());
        annotation.addMember(
                "layout",
                "$L",
                columns.stream()
                        .map(column -> column.component() + " " + column.key())
                        .toList()
                        .hashCode());
        if (!refusal.isEmpty()) {
            return annotation.addMember("refusal", "$S", refusal).build();
        }
        addUnlessEmpty(annotation, "construction", construction());
        if (single) {
            annotation.addMember("single", "true");
        }
        Set<String> unread = verdict.unread(columns, Set.of());
        addUnlessEmpty(
                annotation, "kept", components(columns.stream().filter(column -> !unread.contains(column.key()))));
        addUnlessEmpty(annotation, "lists", lists(columns));
        addUnlessEmpty(annotation, "refusalIfRead", verdict.refusalIfRead());
        return annotation.build();
    }

    /** Every list is named, since the connected database may be able to lose one that this verdict keeps. */
    private String lists(List<ReadColumn> columns) {
        return columns.stream()
                .map(ReadColumn::list)
                .filter(path -> !path.isEmpty())
                .distinct()
                .map(path -> path + ": "
                        + components(columns.stream()
                                .filter(column -> column.list().equals(path)
                                        && !verdict.droppable().contains(column.key()))))
                .collect(Collectors.joining("; "));
    }

    private static String components(Stream<ReadColumn> columns) {
        return columns.map(ReadColumn::component).collect(Collectors.joining(", "));
    }

    private static void addUnlessEmpty(AnnotationSpec.Builder annotation, String member, String value) {
        if (!value.isEmpty()) {
            annotation.addMember(member, "$S", value);
        }
    }
}
