package dev.twinstar.spark;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** A column of the rows between two stages. */
public final class SparkColumn {
    final String name;
    final SparkType type;
    final boolean required;
    private final List<String> sourceNames;
    private final @Nullable Enum<?> wanted;

    SparkColumn(String name, SparkType type, boolean required, List<String> sourceNames) {
        this(name, type, required, sourceNames, null);
    }

    private SparkColumn(
            String name, SparkType type, boolean required, List<String> sourceNames, @Nullable Enum<?> wanted) {
        this.wanted = wanted;
        this.name = name;
        this.type = type;
        this.required = required;
        this.sourceNames = sourceNames;
    }

    /** It is never null; in a scan, the rows in which it would be are dropped. */
    public SparkColumn required() {
        return new SparkColumn(name, type, true, sourceNames, wanted);
    }

    /** The names that it may have in a source, the likeliest first. With none, it is the source's only column. */
    public SparkColumn from(String... names) {
        return new SparkColumn(name, type, required, List.of(names), wanted);
    }

    /** A scan may skip the rows that hold another constant. With null it skips none. */
    public SparkColumn wanting(@Nullable Enum<?> constant) {
        return new SparkColumn(name, type, required, sourceNames, constant);
    }

    /**
     * An enum's name is compared without its padding, which Spark cannot push to a scan, as it can a test of the name's beginning.
     * That is for files only, since a database may have no LIKE for its own enums.
     */
    Dataset<Row> narrowed(Dataset<Row> source, String whose) {
        return wanted == null || !isFromFiles(source)
                ? source
                : source.where(called(field(source.schema(), whose).name()).startsWith(wanted.name()));
    }

    private static boolean isFromFiles(Dataset<Row> source) {
        return CollectionConverters.asJava(source.queryExecution().analyzed().collectLeaves()).stream()
                .allMatch(
                        leaf -> leaf instanceof LogicalRelation table && table.relation() instanceof HadoopFsRelation);
    }

    static Column called(String name) {
        return functions.col(quoted(name));
    }

    static String quoted(String name) {
        return '`' + name.replace("`", "``") + '`';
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
