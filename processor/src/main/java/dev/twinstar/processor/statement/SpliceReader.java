package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the splices and fragments of a statement, and checks what the compiler can see of them. */
final class SpliceReader {
    private final ReaderContext tools;
    private final SqlText sql;
    private final PathResolver paths;
    private final @Nullable Result result;
    private final Map<String, Deferred.Splice> splices = new LinkedHashMap<>();
    private final Map<String, List<Leaf>> sortable = new LinkedHashMap<>();

    SpliceReader(ReaderContext tools, SqlText sql, PathResolver paths, @Nullable Result result) {
        this.tools = tools;
        this.sql = sql;
        this.paths = paths;
        this.result = result;
    }

    List<Deferred.Splice> splices() {
        return List.copyOf(splices.values());
    }

    Map<String, List<Leaf>> sortable() {
        return sortable;
    }

    boolean hasSql() {
        return splices.values().stream().anyMatch(splice -> splice.kind() == Deferred.Kind.SQL);
    }

    Deferred.@Nullable Kind kindOf(String name) {
        Deferred.Splice splice = splices.get(name);
        return splice == null ? null : splice.kind();
    }

    void read(Template template) {
        template.splices().forEach((span, name) -> {
            PathResolver.Target target =
                    !name.names().isEmpty() && name.names().stream().allMatch(Identifier::isPlain)
                            ? paths.resolve(name.names(), span)
                            : sql.refuse(span, Message.SPLICE_NOT_A_NAME);
            if (target != null) {
                check(add(name.name(), target, span), name.name(), target, span, template);
            }
        });
    }

    private void check(
            Deferred.@Nullable Kind kind, String name, PathResolver.Target target, Span span, Template template) {
        if (kind == null && Mirrors.is(target.type(), Keyset.class)) {
            sql.refuse(span, Message.KEYSET_WITHOUT_WINDOW, target.name());
        } else if (kind == null) {
            sql.refuse(span, Message.SPLICE_TYPE, target.name(), target.type());
        } else if (target.path().isOptional()
                && template.fragments().stream().noneMatch(fragment -> fragment.contains(span))) {
            sql.refuse(span, Message.OPTIONAL_SPLICE, target.name());
        } else if (template.joins()
                && sortable.getOrDefault(name, List.of()).stream()
                        .anyMatch(leaf -> leaf.column().table() == null)) {
            sql.report(Fault.Kind.SORT_WITHOUT_TABLE.at(span));
        } else if (kind == Deferred.Kind.IDENTIFIER && touchesName(sql.text(), span)) {
            sql.report(Fault.Kind.HIDDEN_IDENTIFIER.at(span));
        }
    }

    static boolean touchesName(String text, Span splice) {
        return isInName(text, splice.start() - 1, "}\"`") || isInName(text, splice.end(), "\"`");
    }

    private static boolean isInName(String text, int index, String others) {
        char c = index < 0 || index >= text.length() ? ' ' : text.charAt(index);
        return Character.isJavaIdentifierPart(c) || others.indexOf(c) >= 0;
    }

    /** Null, and nothing is added, if the target is of no type that can be spliced. */
    Deferred.@Nullable Kind add(String name, PathResolver.Target target, Span span) {
        TypeMirror type = tools.mirrors().withoutOptional(target.type());
        Deferred.Kind kind = kind(type);
        if (kind != null
                && splices.putIfAbsent(name, new Deferred.Splice(kind, name, target.path(), SpringData.isSort(type)))
                        == null
                && kind == Deferred.Kind.SORT) {
            // Spring Data's sort names no record, so it sorts by the result's.
            TypeMirror sorted =
                    SpringData.isSort(type) ? resultRecord() : tools.mirrors().argumentOf(type, Sort.class);
            readSortable(name, sorted, target, span);
        }
        return kind;
    }

    static Deferred.@Nullable Kind kind(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        if (Mirrors.is(type, String.class) || (element != null && element.getKind() == ElementKind.ENUM)) {
            return Deferred.Kind.IDENTIFIER;
        }
        return isSort(type) ? Deferred.Kind.SORT : Mirrors.is(type, Sql.class) ? Deferred.Kind.SQL : null;
    }

    static boolean isSort(TypeMirror type) {
        return Mirrors.is(type, Sort.class) || SpringData.isSort(type);
    }

    private @Nullable TypeMirror resultRecord() {
        return result instanceof Result.Rows rows ? rows.row().recordType() : null;
    }

    private void readSortable(String name, @Nullable TypeMirror sorted, PathResolver.Target target, Span span) {
        TypeMirror row = resultRecord();
        if (sorted != null && row != null && tools.mirrors().types().isSameType(row, sorted)) {
            return;
        }
        if (sorted == null || !tools.values().isRow(sorted, target.element())) {
            sql.refuse(span, Message.SORT_WITHOUT_RECORD, target.type());
            return;
        }
        RecordModel record = tools.records().forWriting((DeclaredType) sorted, Site.of(target.element()));
        if (record != null) {
            sortable.put(name, record.leaves());
        }
    }
}
