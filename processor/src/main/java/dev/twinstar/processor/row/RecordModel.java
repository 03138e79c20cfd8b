package dev.twinstar.processor.row;

import dev.twinstar.processor.read.Construction;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A {@link RowClass} with the columns of its properties. It is a row, or is nested in one. */
public record RecordModel(DeclaredType type, List<Component> components, Construction construction) {
    /** A property that is one column, or a record with columns of its own. */
    public sealed interface Component {
        RowClass.Property property();

        Role role();

        /** What its name would be as a column. */
        String natural();

        default String name() {
            return property().name();
        }

        default Element element() {
            return property().element();
        }
    }

    public record Field(RowClass.Property property, Role role, String natural, Identifier column, Value value)
            implements Component {}

    /** {@code prefix} comes before each of the record's columns. */
    public record Nested(
            RowClass.Property property,
            Role role,
            String natural,
            TypeMirror declared,
            Holder holder,
            String prefix,
            RecordModel record)
            implements Component {}

    /**
     * What a component's annotations say.
     *
     * @param optional whether a result may lack its columns
     * @param gathered whether it is a set of one column's values in a join. Its {@link Field#value} is then that of an element
     * @param table the alias in {@code @From}
     */
    public record Role(
            boolean id,
            boolean generated,
            boolean version,
            boolean insertable,
            boolean updatable,
            boolean optional,
            boolean gathered,
            @Nullable Identifier table) {}

    /** How a component holds a nested record. */
    public enum Holder {
        PLAIN,
        NULLABLE,
        OPTIONAL,
        LIST
    }

    public String name() {
        return type.asElement().getSimpleName().toString();
    }

    public List<Leaf> leaves() {
        return Leaves.of(this);
    }

    public List<ReadColumn> columns() {
        return leaves().stream().map(Leaf::column).toList();
    }

    /** This row, and those nested in it at any depth. */
    public Stream<RecordModel> withNested() {
        return Stream.concat(
                Stream.of(this),
                components.stream()
                        .flatMap(component -> component instanceof Nested nested
                                ? nested.record().withNested()
                                : Stream.empty()));
    }

    /**
     * A hash of what Gradle does not count as part of a row's interface: its columns and their order, and for a class the order of
     * its constructor's parameters and the annotations on its private fields. Generated code shows it where Gradle does look.
     */
    public int layout() {
        Stream<String> ofClasses =
                withNested().filter(row -> !RowClassReader.isRecord(row.type())).map(RecordModel::hiddenFromGradle);
        return Stream.concat(columns().stream().map(column -> column.component() + " " + column.key()), ofClasses)
                .toList()
                .hashCode();
    }

    private String hiddenFromGradle() {
        List<Integer> arguments = construction instanceof Construction.Call call ? call.arguments() : List.of();
        return arguments
                + components.stream()
                        .map(component ->
                                component.element().getAnnotationMirrors().toString())
                        .collect(Collectors.joining(";"));
    }

    public boolean hasId() {
        return components.stream().anyMatch(component -> component.role().id());
    }

    /** Whether it has a list or a gathered set at any depth, and so may take several rows. */
    public boolean gathers() {
        return components.stream()
                .anyMatch(component -> component instanceof Nested nested
                        ? nested.holder() == Holder.LIST || nested.record().gathers()
                        : component.role().gathered());
    }
}
