package dev.twinstar.spark;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A column of the rows between two stages. */
public final class SparkColumn {
    final String name;
    final SparkType type;
    final boolean required;
    private final List<String> sourceNames;

    SparkColumn(String name, SparkType type, boolean required, List<String> sourceNames) {
        this.name = name;
        this.type = type;
        this.required = required;
        this.sourceNames = sourceNames;
    }

    /** It is never null; in a scan, the rows in which it would be are dropped. */
    public SparkColumn required() {
        return new SparkColumn(name, type, true, sourceNames);
    }

    /** The names that it may have in a source, the likeliest first. With none, it is the source's only column. */
    public SparkColumn from(String... names) {
        return new SparkColumn(name, type, required, List.of(names));
    }

    static Column called(String name) {
        return functions.col('`' + name.replace("`", "``") + '`');
    }

    /** This column of a source, widened to its type. A cast that could lose something is refused. */
    Column in(Dataset<Row> source, String whose) {
        StructField field = field(source.schema(), whose);
        boolean asItIs = type.is(field.dataType());
        if (!asItIs && !type.widens(field.dataType())) {
            throw new IllegalArgumentException(whose + " has the column " + field.name() + " as "
                    + field.dataType().simpleString() + ", where its record wants " + type.type.simpleString()
                    + ". Cast it, or change the component");
        }
        return type.canonical(
                        asItIs
                                ? called(field.name())
                                : type.widened(called(field.name()), field.dataType(), whose + "." + field.name()))
                .as(name);
    }

    private StructField field(StructType schema, String whose) {
        List<StructField> fields = List.of(schema.fields());
        List<StructField> found = sourceNames.isEmpty() ? fields : List.of();
        for (int i = 0; found.isEmpty() && i < sourceNames.size(); i++) {
            String wanted = sourceNames.get(i);
            found = fields.stream()
                    .filter(field -> field.name().equalsIgnoreCase(wanted))
                    .toList();
        }
        if (found.size() != 1) {
            throw new IllegalArgumentException(whose + " needs one column"
                    + (sourceNames.isEmpty() ? "" : " named " + String.join(" or ", sourceNames)) + ", but has "
                    + List.of(schema.fieldNames()));
        }
        return found.get(0);
    }
}
