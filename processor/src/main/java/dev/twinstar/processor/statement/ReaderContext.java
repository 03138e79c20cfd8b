package dev.twinstar.processor.statement;

import dev.twinstar.Dialect;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Settings;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.read.SettingsReader;
import dev.twinstar.processor.row.Converters;
import dev.twinstar.processor.row.RecordAnalyzer;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.runtime.internal.text.dialect.Engines;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/** What the statements of one interface are read with. */
public record ReaderContext(
        Settings settings, Mirrors mirrors, Nullness nullness, ValueResolver values, RecordAnalyzer records) {
    public static ReaderContext of(SettingsReader settings, Dialect byDefault, Mirrors mirrors, Nullness nullness) {
        Settings read = settings.read(byDefault);
        ValueResolver values = new ValueResolver(mirrors, Converters.read(settings.annotations(), mirrors));
        if (Engines.runs(read.dialect())) {
            values = values.withStructures();
        }
        return new ReaderContext(read, mirrors, nullness, values, new RecordAnalyzer(mirrors, nullness, values));
    }

    /** The rows of a record or class, checked against the dialect. Null if the type cannot be read as a row. */
    Result.@Nullable RecordRow recordRow(RecordAnalyzer analyzer, DeclaredType type, Site use) {
        RecordModel record = analyzer.forReading(type, use);
        if (record == null) {
            return null;
        }
        record.leaves()
                .forEach(leaf ->
                        requireArrays(leaf.field().value(), Site.of(leaf.field().element())));
        return new Result.RecordRow(record);
    }

    /** Reports a value that is stored as an array where the dialect has none. */
    void requireArrays(Value value, Site site) {
        if (value.mapping().isArray() && Trait.NO_ARRAYS.isIn(settings.dialect())) {
            mirrors.report().add(site, Message.NO_ARRAYS, settings.dialect(), value.declared());
        }
    }
}
