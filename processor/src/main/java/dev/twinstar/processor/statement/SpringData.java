package dev.twinstar.processor.statement;

import com.palantir.javapoet.ClassName;
import dev.twinstar.processor.read.Mirrors;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Spring Data's types that may stand in the place of Twinstar's. They are known by name, since no module depends on them. */
final class SpringData {
    private static final String DOMAIN = "org.springframework.data.domain";

    static final ClassName PAGE = ClassName.get(DOMAIN, "Page");
    static final ClassName PAGE_IMPL = ClassName.get(DOMAIN, "PageImpl");
    static final ClassName SLICE = ClassName.get(DOMAIN, "Slice");
    static final ClassName SLICE_IMPL = ClassName.get(DOMAIN, "SliceImpl");
    static final ClassName PAGEABLE = ClassName.get(DOMAIN, "Pageable");
    static final ClassName PAGE_REQUEST = ClassName.get(DOMAIN, "PageRequest");
    static final ClassName SORT = ClassName.get(DOMAIN, "Sort");

    private SpringData() {}

    static boolean is(TypeMirror type, ClassName wanted) {
        TypeElement element = Mirrors.elementOf(type);
        return element != null && element.getQualifiedName().contentEquals(wanted.canonicalName());
    }

    static boolean isResult(TypeMirror type) {
        return is(type, PAGE) || is(type, SLICE);
    }

    static boolean isSort(TypeMirror type) {
        return is(type, SORT);
    }

    /** A parameter may also be declared as a class that implements it, such as {@code PageRequest}. */
    static boolean isPageable(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        return element != null
                && (is(type, PAGEABLE)
                        || Stream.concat(Stream.of(element.getSuperclass()), element.getInterfaces().stream())
                                .anyMatch(SpringData::isPageable));
    }
}
