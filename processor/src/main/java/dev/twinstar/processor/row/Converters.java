package dev.twinstar.processor.row;

import dev.twinstar.Converter;
import dev.twinstar.Projected;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.MissingType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The converters that apply to every value of their type, in an interface or in a record. */
public record Converters(List<Entry> entries) {
    static final Converters NONE = new Converters(List.of());

    /** A class that implements {@code Converter<java, database>}. */
    record Entry(TypeElement converter, TypeMirror java, TypeMirror database, Site site) {}

    /** Reads the {@code converters} of several annotations, of which an earlier one wins. */
    public static Converters read(List<Annotated> annotations, Mirrors mirrors) {
        return new Converters(annotations.stream()
                .flatMap(annotation -> read(annotation, mirrors).entries.stream())
                .toList());
    }

    private static Converters read(Annotated annotation, Mirrors mirrors) {
        Site site = annotation.site("converters");
        List<Entry> entries = new ArrayList<>();
        for (TypeMirror type : annotation.types("converters")) {
            Entry entry = entry(type, site, mirrors);
            if (entry == null) {
                continue;
            }
            Entry rival = new Converters(entries).find(java -> mirrors.types().isSameType(java, entry.java()));
            if (rival == null) {
                entries.add(entry);
            } else if (!rival.converter().equals(entry.converter())) {
                mirrors.report()
                        .add(site, Message.CONVERTER_TWICE, rival.converter().getSimpleName(), type, entry.java());
            }
        }
        return new Converters(List.copyOf(entries));
    }

    static @Nullable Entry entry(TypeMirror type, Site site, Mirrors mirrors) {
        TypeElement element = Mirrors.elementOf(type);
        if (element == null || !mirrors.isCreatable(element)) {
            mirrors.report().add(site, Message.CONVERTER_NOT_CREATABLE, type, mirrors.home());
            return null;
        }
        MissingType.check(element.getSuperclass());
        element.getInterfaces().forEach(MissingType::check);
        List<? extends TypeMirror> arguments = mirrors.argumentsAs(type, Converter.class);
        if (arguments.isEmpty()) {
            mirrors.report().add(site, Message.CONVERTER_RAW, type);
            return null;
        }
        boolean reachable = mirrors.mention(type, site) && mirrors.mention(arguments.get(0), site);
        return reachable ? new Entry(element, arguments.get(0), arguments.get(1), site) : null;
    }

    /** These converters and those that a record gives for its own components, which win. */
    public Converters within(Element record, Mirrors mirrors) {
        Annotated projected = Annotated.find(record, Projected.class);
        return projected == null
                ? this
                : new Converters(Stream.concat(read(projected, mirrors).entries.stream(), entries.stream())
                        .toList());
    }

    @Nullable
    Entry find(Predicate<TypeMirror> java) {
        return entries.stream()
                .filter(entry -> java.test(entry.java()))
                .findFirst()
                .orElse(null);
    }
}
