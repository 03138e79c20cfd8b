package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Settings;
import dev.twinstar.processor.schema.resolve.Analysis;
import dev.twinstar.processor.schema.table.ChangedTables;
import dev.twinstar.processor.schema.table.Schema;
import dev.twinstar.processor.schema.token.StatementText;
import dev.twinstar.runtime.internal.text.expand.CountStatement;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement as the checks against a schema see it.
 *
 * @param bindings the values of its placeholders, with every fragment present
 * @param writtenColumns the columns of the records that the marker writes
 * @param late whether some of its text is known only at run time
 * @param count the statement that gives a page's total
 */
public record SchemaCheckInput(
        StatementText text,
        Site site,
        Settings.@Nullable SchemaPaths schema,
        List<Scope.Binding<Argument>> bindings,
        List<ReadColumn> writtenColumns,
        boolean late,
        @Nullable SchemaCheckInput count) {
    SchemaCheckInput(
            StatementText text,
            Site site,
            Settings.@Nullable SchemaPaths schema,
            List<Scope.Binding<Argument>> bindings,
            List<ReadColumn> writtenColumns,
            boolean late) {
        this(text, site, schema, bindings, writtenColumns, late, null);
    }

    SchemaCheckInput countedBy(SchemaCheckInput counting) {
        return new SchemaCheckInput(text, site, schema, bindings, writtenColumns, late, counting);
    }

    /** With the count that these edits make of its own text. */
    SchemaCheckInput countedBy(CountStatement derived) {
        return countedBy(new SchemaCheckInput(
                new StatementText(text.text(), text.dialect(), text.marker(), derived.fillings()),
                site,
                schema,
                derived.values().stream().map(bindings::get).toList(),
                List.of(),
                late));
    }

    Analysis analyze(Schema against, ChangedTables changed) {
        return late ? Analysis.unchecked("its text is known only at run time") : Analysis.of(text, against, changed);
    }
}
