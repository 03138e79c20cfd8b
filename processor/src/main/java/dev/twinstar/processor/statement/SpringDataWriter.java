package dev.twinstar.processor.statement;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Slice;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.spi.RowRange;
import dev.twinstar.runtime.spi.SpringSorts;

/** Writes the conversions between Spring Data's pages and sorts and Twinstar's. */
final class SpringDataWriter {
    private static final TypeName ANY_SORT =
            ParameterizedTypeName.get(ClassName.get(Sort.class), WildcardTypeName.subtypeOf(Object.class));

    private final Members members;

    SpringDataWriter(Members members) {
        this.members = members;
    }

    /** Twinstar's sort for an expression that gives Spring Data's. */
    CodeBlock sort(CodeBlock given) {
        String convert = members.method(
                SpringData.SORT,
                "sortOf",
                method -> method.returns(ANY_SORT)
                        .addParameter(SpringData.SORT, "given")
                        .beginControlFlow("if (given == null)")
                        .addStatement("return null")
                        .endControlFlow()
                        .addStatement("$T sort = $T.unsorted()", ANY_SORT, SpringSorts.class)
                        .beginControlFlow("for ($T order : given)", SpringData.SORT.nestedClass("Order"))
                        .addStatement(
                                "sort = $T.then(sort, order.getProperty(), order.isDescending(), order.isIgnoreCase(),$W"
                                        + "order.getNullHandling().name())",
                                SpringSorts.class)
                        .endControlFlow()
                        .addStatement("return sort"));
        return CodeBlock.of("$N($L)", convert, given);
    }

    /** The statement that refuses a sorted {@code Pageable}, if the query would otherwise drop its sort. */
    static CodeBlock sortCheck(StatementModel query, String name) {
        Result.Paged paged = Result.Paged.of(query.result());
        if (paged == null || !SpringData.isPageable(paged.parameter().type())) {
            return CodeBlock.of("");
        }
        Parameter pageable = paged.parameter();
        boolean placed = query.text() instanceof Deferred deferred
                && deferred.splices().stream().anyMatch(splice -> splice.name().equals(pageable.name() + ".sort"));
        return placed
                ? CodeBlock.of("")
                : CodeBlock.builder()
                        .addStatement(
                                "$T.requireUnsorted($N.getSort().isUnsorted(), $S, $S)",
                                SpringSorts.class,
                                pageable.javaName(),
                                name,
                                pageable.name())
                        .build();
    }

    /** What the method's parameter asks for, in a form that a {@code Call} takes. */
    CodeBlock request(Result.Paged paged) {
        Parameter parameter = paged.parameter();
        if (paged.kind() == Result.Paged.Kind.WINDOW) {
            return CodeBlock.of("$N", parameter.javaName());
        }
        if (!SpringData.isPageable(parameter.type())) {
            return CodeBlock.of("$T.of($N)", RowRange.class, parameter.javaName());
        }
        String convert = members.method(
                SpringData.PAGEABLE,
                "rangeOf",
                method -> method.returns(RowRange.class)
                        .addParameter(SpringData.PAGEABLE, "pageable")
                        .addStatement(
                                "return pageable.isPaged() ? $1T.of(pageable.getOffset(), pageable.getPageSize()) : $1T.ALL",
                                RowRange.class));
        return CodeBlock.of(paged.springData() ? "$N($N)" : "$N($N).numbered()", convert, parameter.javaName());
    }

    /** What the method returns, for an expression that gives Twinstar's page or slice. */
    CodeBlock result(Result.Paged paged, CodeBlock own) {
        if (!paged.springData()) {
            return own;
        }
        boolean page = paged.kind() == Result.Paged.Kind.PAGE;
        ClassName returned = page ? SpringData.PAGE : SpringData.SLICE;
        TypeVariableName row = TypeVariableName.get("T");
        String convert = members.method(
                returned,
                "spring" + returned.simpleName(),
                method -> method.addTypeVariable(row)
                        .returns(ParameterizedTypeName.get(returned, row))
                        .addParameter(
                                ParameterizedTypeName.get(ClassName.get(page ? Page.class : Slice.class), row), "rows")
                        .addParameter(SpringData.PAGEABLE, "pageable")
                        .addStatement(
                                "return new $T<>(rows.items(), pageable, rows.$L())",
                                page ? SpringData.PAGE_IMPL : SpringData.SLICE_IMPL,
                                page ? "total" : "hasNext"));
        String parameter = paged.parameter().javaName();
        CodeBlock pageable = SpringData.isPageable(paged.parameter().type())
                ? CodeBlock.of("$N", parameter)
                : CodeBlock.of("$1T.of($2N.page(), $2N.size())", SpringData.PAGE_REQUEST, parameter);
        return CodeBlock.of("$N($L, $L)", convert, own, pageable);
    }
}
