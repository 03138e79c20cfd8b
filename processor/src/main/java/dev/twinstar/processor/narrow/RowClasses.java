package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.spi.link.Narrowable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * The classes other than records that may be rows in one compilation. Any class could be, but following every call that
 * returns one would cost too much. So a class counts only if a query or a narrowed method is seen to return it, in the
 * compilation or in a class that it calls.
 */
final class RowClasses {
    private final ClassPath path;
    private final Set<String> names = new HashSet<>();
    private final Set<String> supertypes = new HashSet<>();
    private final Map<String, QueryMethod> queries = new HashMap<>();

    RowClasses(ClassPath path) {
        this.path = path;
        Set<String> sources = new TreeSet<>(path.compiled());
        for (String name : path.compiled()) {
            Stream.ofNullable(path.file(name))
                    .flatMap(file -> file.calledMethods().stream())
                    .filter(callee -> RowCalls.returnsUsersObject(callee, path))
                    .forEach(callee -> sources.add(callee.owner()));
        }
        for (String name : sources) {
            ClassFile file = path.file(name);
            if (file != null) {
                add(file);
                if (!path.compiled().contains(name)
                        && Classes.has(file.reader().getAccess(), Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT)) {
                    path.implementations(name).forEach(each -> add(Objects.requireNonNull(path.file(each))));
                }
            }
        }
    }

    /** Whether a row's class is below this one, which a generic method may then name as the bound of its result. */
    boolean hasBelow(String name) {
        if (supertypes.isEmpty()) {
            names.forEach(row -> path.withSupertypes(row).forEach(type -> supertypes.add(type.name)));
        }
        return supertypes.contains(name);
    }

    private void add(ClassFile file) {
        if (!file.mentions(Type.getDescriptor(Narrowable.class)) && !file.isSealed()) {
            return;
        }
        for (MethodNode method : file.node().methods) {
            QueryMethod query = QueryMethod.of(file.node(), method);
            if (query != null) {
                names.add(query.row());
                if (query.refusal().isEmpty()) {
                    queries.putIfAbsent(query.row(), query);
                }
            } else if (file.takesDemands(method)) {
                names.add(GenericType.returnedBy(method).element().name());
            }
        }
    }

    boolean contains(String name) {
        return names.contains(name) && path.file(name) != null;
    }

    /** Any query for the class that can be narrowed, or null. */
    @Nullable
    QueryMethod queryFor(String name) {
        return queries.get(name);
    }
}
