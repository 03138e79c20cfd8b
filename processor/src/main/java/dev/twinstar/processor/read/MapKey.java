package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import java.util.List;
import java.util.Map;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What {@code @KeyedBy} and the return type say of a method's map.
 *
 * @param type the type of the map's keys
 * @param row the type of the rows, whose {@code property} is the key
 * @param grouped whether each key has a list of rows
 */
public record MapKey(TypeMirror type, TypeMirror row, RowClass.Property property, boolean grouped) {
    /** Null after reporting what is wrong. */
    public static @Nullable MapKey read(Annotated keyedBy, TypeMirror returned, Mirrors mirrors) {
        if (!Mirrors.is(returned, Map.class) || Mirrors.isRaw(returned)) {
            mirrors.report().add(keyedBy.site(), Message.KEYED_RETURN_TYPE, returned);
            return null;
        }
        TypeMirror value = mirrors.withoutWildcard(
                ((DeclaredType) returned).getTypeArguments().get(1));
        TypeMirror listed = mirrors.argumentOf(value, List.class);
        TypeMirror row = listed == null ? value : listed;
        // The lists that are made are exactly List<T>, which a Map<K, List<? extends T>> cannot be given.
        boolean exact = listed == null || mirrors.types().isSameType(value, mirrors.typeOf(List.class, listed));
        if (!exact || !RowClassReader.isRowClass(row) || Mirrors.isRaw(row) || Mirrors.hasTypeVariable(row)) {
            mirrors.report().add(keyedBy.site(), Message.KEYED_RETURN_TYPE, returned);
            return null;
        }
        RowClass.Property property = property(keyedBy, row, mirrors);
        if (property == null) {
            return null;
        }
        MapKey key = new MapKey(mirrors.firstArgument(returned), row, property, listed != null);
        return key.check(keyedBy, mirrors) ? key : null;
    }

    private static RowClass.@Nullable Property property(Annotated keyedBy, TypeMirror row, Mirrors mirrors) {
        String name = keyedBy.string("value");
        List<RowClass.Property> properties = RowClassReader.properties(row, mirrors);
        for (RowClass.Property property : properties) {
            if (property.name().equals(name)) {
                return property;
            }
        }
        List<String> names = properties.stream().map(RowClass.Property::name).toList();
        mirrors.report()
                .add(keyedBy.site("value"), Message.UNKNOWN_KEY, row, name, Display.suggestion(name, names, ""));
        return null;
    }

    private boolean check(Annotated keyedBy, Mirrors mirrors) {
        TypeMirror actual = mirrors.boxed(mirrors.typeIn((DeclaredType) row, property.element()));
        if (!mirrors.types().isSubtype(actual, type) || Mirrors.hasTypeVariable(type)) {
            mirrors.report().add(keyedBy.site("value"), Message.KEY_TYPE, property.name(), actual, type);
            return false;
        }
        KeyEquality.Flaw flaw = new KeyEquality(mirrors).flaw(actual);
        if (flaw != null) {
            mirrors.report()
                    .add(keyedBy.site("value"), Message.MISLEADING_KEY, property.name(), flaw.type(), flaw.reason());
            return false;
        }
        return property.requireReader(mirrors.report())
                && mirrors.mention(type, keyedBy.site())
                && mirrors.mention(row, keyedBy.site());
    }
}
