package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.Naming;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.PropertyChecks;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/** Decides how records, maps and collections of collections are stored in one value, which only engines can do. */
record StructureResolver(ValueResolver values, Mirrors mirrors, Set<TypeElement> open) {
    /** Null if the type is no structure, or after reporting what is wrong with it. */
    @Nullable
    Mapping resolve(DeclaredType type) {
        if (RowClassReader.isDeclaredRow(type)) {
            return record(type, (TypeElement) type.asElement());
        } else if (!Mirrors.is(type, Map.class) || Mirrors.hasTypeVariable(type)) {
            return null;
        }
        Mapping key = values.of(type.getTypeArguments().get(0));
        Mapping value = values.of(type.getTypeArguments().get(1));
        if (key == null || value == null) {
            return null;
        }
        TypeName exact = ParameterizedTypeName.get(ClassName.get(Map.class), key.type(), value.type());
        return TypeName.get(type).equals(exact) ? new Mapping.Keyed(TypeName.get(type), key, value) : null;
    }

    private @Nullable Mapping record(DeclaredType type, TypeElement element) {
        if (Mirrors.hasTypeVariable(type)) {
            return null;
        } else if (!open.add(element)) {
            mirrors.report().add(element, Message.SELF_CONTAINING, type);
            return null;
        }
        Naming naming = ComponentAnnotations.namingOf(element);
        List<RecordModel.Field> fields = new ArrayList<>();
        RowClass rowClass = RowClassReader.read(type, mirrors);
        List<RowClass.Property> properties = rowClass.properties();
        new PropertyChecks(mirrors).check(type, properties);
        for (RowClass.Property property : properties) {
            Value value = values.component(type, property);
            if (value != null && !value.mapping().readable()) {
                mirrors.report().add(property.element(), Message.UNREADABLE_TYPE, value.declared());
            } else if (value != null && property.requireReader(mirrors.report())) {
                fields.add(new ComponentAnnotations(property, naming, mirrors.report()).field(value));
            }
        }
        open.remove(element);
        return fields.size() == properties.size() && rowClass.construction().require(Site.of(element), mirrors)
                ? new Mapping.Fields(TypeName.get(type), fields, rowClass.construction())
                : null;
    }
}
