package dev.twinstar.processor.schema;

import dev.twinstar.Dialect;
import dev.twinstar.processor.schema.ddl.DdlReader;
import dev.twinstar.processor.schema.ddl.Migrations;
import dev.twinstar.processor.schema.resolve.Analysis;
import dev.twinstar.processor.schema.table.ChangedTables;
import dev.twinstar.processor.schema.table.Schema;
import dev.twinstar.processor.schema.token.StatementText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema, and what it says of statements that have no markers or parameters. */
record Checker(Schema schema) {
    static Checker of(Dialect dialect, String ddl) {
        Schema schema = new Schema(dialect);
        new DdlReader(schema).read("schema.sql", Migrations.withoutDownSections(ddl));
        return new Checker(schema);
    }

    StatementText text(String sql) {
        return new StatementText(sql, schema.dialect, "**", List.of());
    }

    Analysis analyze(String sql) {
        return Analysis.of(text(sql), schema, new ChangedTables());
    }

    /** The tag of each problem with the text that it underlines, and then why the statement is unchecked, if it is. */
    String verdict(String sql) {
        Analysis analysis = analyze(sql);
        return Stream.concat(
                        analysis.problems().stream()
                                .map(problem -> problem.message().tag() + " "
                                        + problem.span().in(sql)),
                        Stream.ofNullable(analysis.unchecked()))
                .collect(Collectors.joining(", "));
    }

    /** As in {@code id, name?}: a question mark for a nullable column, and dots if there may be more. */
    String columns(String sql) {
        Analysis analysis = analyze(sql.contains(" ") ? sql : "SELECT * FROM " + sql);
        return !analysis.problems().isEmpty()
                ? "missing"
                : Stream.concat(
                                analysis.result().fields().stream()
                                        .map(field -> field.name() + (field.nullable() || field.outer() ? "?" : "")),
                                analysis.result().complete() ? Stream.empty() : Stream.of("..."))
                        .collect(Collectors.joining(", "));
    }
}
