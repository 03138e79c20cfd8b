package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.MissingType;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.runtime.RowType;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The class in {@code @Query(mapper = ...)}. */
record NamedMapper(TypeMirror type, Site site) {
    /** Null if the query names none. */
    static @Nullable NamedMapper of(Annotated query) {
        TypeMirror type = query.types("mapper").get(0);
        return type.getKind() == TypeKind.VOID ? null : new NamedMapper(type, query.site("mapper"));
    }

    /** The method's rows, which are of type {@code row}, as this mapper reads them. Null after reporting why it cannot. */
    Result.@Nullable MappedRow reading(TypeMirror row, Method method, Mirrors mirrors) {
        TypeElement element = Mirrors.elementOf(type);
        if (element != null) {
            MissingType.check(element.getSuperclass());
            element.getInterfaces().forEach(MissingType::check);
        }
        List<? extends TypeMirror> made = mirrors.argumentsAs(type, RowType.Mapper.class);
        TypeMirror wanted = mirrors.boxed(row);
        if (ValueResolver.isAnnotated(method.element())
                || method.parameters().stream().anyMatch(parameter -> Mirrors.is(parameter.type(), RowType.class))) {
            mirrors.report().add(site, Message.MAPPER_AND_OTHER, type);
        } else if (element == null || !mirrors.isCreatable(element)) {
            mirrors.report().add(site, Message.MAPPER_NOT_CREATABLE, type, mirrors.home());
        } else if (made.isEmpty()) {
            mirrors.report().add(site, Message.NOT_A_MAPPER, type, wanted);
        } else if (!mirrors.types().isSubtype(made.get(0), wanted) || Mirrors.hasTypeVariable(wanted)) {
            mirrors.report().add(site, Message.MAPPER_MISMATCH, type, made.get(0), wanted);
        } else if (mirrors.mention(type, site) && mirrors.mention(wanted, site)) {
            return new Result.MappedRow(element, wanted);
        }
        return null;
    }
}
