package dev.twinstar.processor.diagnostic;

import java.util.Arrays;
import java.util.Locale;
import javax.lang.model.type.TypeMirror;

/** The catalogue, apart from the faults of SQL text. Each message gives the fault and then the fix; tags never change. */
public enum Message {
    NOT_AN_INTERFACE("MisplacedAnnotation", "@Queries belongs on an interface. Make %s one."),
    STATEMENT_NOT_ABSTRACT(
            "MisplacedAnnotation",
            "@%s belongs on an abstract method of an interface. Remove it, or the method's body."),
    NOT_A_RECORD("MisplacedAnnotation", "@%s belongs on a record. Make %s one."),
    GENERIC_PROJECTED("MisplacedAnnotation", "A generic record has no one RowType. Remove @Projected from %s."),
    NOTHING_TO_CONVERT(
            "MisplacedAnnotation",
            "@%s on a method applies to the rows or keys it returns, and %s has none. Move it to a parameter."),
    SEALED("Inaccessible", "%s is sealed, so the generated class cannot implement it. Remove sealed."),
    INACCESSIBLE("Inaccessible", "%s cannot be reached from generated code in package %s. Make it %s."),
    NAME_TAKEN("NameTaken", "The generated class would be %s, which exists already. Rename one of the two."),
    CANNOT_WRITE("CannotWrite", "%s could not be written: %s"),
    MISSING_TYPE(
            "MissingType", "%s cannot be found, and no processor generated it. Check its import and the class path."),
    UNKNOWN_DIALECT("UnknownDialect", "-Atwinstar.dialect=%s names no dialect. Use one of %s."),
    INVALID_MARKER(
            "InvalidMarker",
            "\"%s\" cannot be told from the SQL around it. Use a marker such as ** or <columns>, with no space at"
                    + " either end."),
    MISSING_STATEMENT("MissingStatement", "%s has no SQL. Add @Query or @Update, or make it a default method."),
    TWO_STATEMENTS("ConflictingStatements", "%s has both @%s and @%s. Keep one."),
    INHERITED_TWICE(
            "ConflictingStatements", "%s is inherited from %s and from %s, with different SQL. Declare it again here."),
    NULLNESS_UNKNOWN(
            "NullnessUnknown",
            "This compiler hides @Nullable in the class file of %s, and the file could not be read, so %s will throw"
                    + " if it finds no row. Return an Optional, or compile with JDK 22 or later."),

    QUERY_RETURNS_NOTHING("ReturnType", "A @Query returns its rows. Give it a return type, or make it an @Update."),
    UPDATE_RETURN_TYPE(
            "ReturnType",
            "An @Update returns void, int, long or boolean, not %s. To read rows, use @Query with RETURNING."),
    NULLABLE_PRIMITIVE("ReturnType", "A %s cannot be null. Return its boxed type or an Optional."),
    QUERY_WITHOUT_ROWS("NoResult", "This statement gives no rows. Add RETURNING, or make it an @Update."),
    MARKER_WITHOUT_RESULT(
            "MarkerWithoutRecord",
            "The marker here stands for the columns of the record that the method returns, and %s returns none."
                    + " Return a record from a @Query, or write the columns out."),
    MARKER_WITHOUT_PARAMETER(
            "MarkerWithoutRecord",
            "The marker here stands for the columns of a record parameter, and %s has none. Add one, or write the"
                    + " columns out."),
    NOT_A_RECORD_PATH("MarkerWithoutRecord", ":%s is a %s, which has no columns. Name a record here."),
    SEVERAL_RECORDS("AmbiguousParameter", "%s has several record parameters. Say which, as in :%s.%s."),
    AMBIGUOUS_COMPONENT("AmbiguousParameter", ":%s is a component of both %s and %s. Write :%2$s.%1$s or :%3$s.%1$s."),
    DUPLICATE_PARAMETER("AmbiguousParameter", "Two parameters are named %s. Change a @Param."),
    INVALID_PARAMETER_NAME("InvalidName", "\"%s\" cannot follow a colon in SQL. Use letters, digits and underscores."),
    INVALID_COLUMN_NAME("InvalidName", "\"%s\" cannot name a column. Give a name, with both of its quotes or neither."),
    UNKNOWN_PARAMETER("UnknownParameter", ":%s matches no parameter of %s.%s"),
    NAMES_NOT_KEPT(
            "UnknownParameter",
            ":%s matches no parameter of %s. The names arg0, arg1 mean that its class file did not keep the real"
                    + " ones: add @Param to each, or compile it with -parameters."),
    UNKNOWN_PROPERTY("UnknownParameter", "%s has no component, getter or field %s.%s"),
    TOO_MANY_PLACEHOLDERS(
            "UnknownParameter", "This is ? number %d, but %s has only %d. Add a parameter, or use names."),
    EMPTY_EXPRESSION("UnknownParameter", "There is no Java expression between these braces. Write one."),
    UNUSED_PARAMETER("UnusedParameter", "The statement never uses %s. Write :%1$s in it, or remove the parameter."),
    IMPORTED_TWICE("InvalidImport", "Two imports are named %s. Remove one, and write its full name in the expression."),
    IMPORT_NOT_A_CLASS("InvalidImport", "%s is not a class, and needs no import. Remove it."),

    UNSUPPORTED_TYPE(
            "UnsupportedType",
            "%s cannot be stored in a column. Add a Converter with @Convert or converters = ..., or use @Json."),
    RECORD_AS_VALUE(
            "UnsupportedType",
            "%s is a record, where one value is needed. Name a component, or make it a value with @Scalar, @Convert or"
                    + " @Json."),
    UNSUPPORTED_RESULT(
            "UnsupportedType",
            "%s cannot be read from a row. Return a record, a value or a Map<String, Object>; alone, or in an Optional,"
                    + " List, Collection or Set. A Converter or @Json makes any type a value."),
    UNREADABLE_TYPE(
            "UnsupportedType",
            "%s can be bound but not read, since it does not say which class to make. Use an exact type, such as a List"
                    + " or Set without a wildcard."),
    RAW_TYPE("UnsupportedType", "%s is raw. Give it type arguments."),
    SELF_CONTAINING("UnsupportedType", "%s contains itself, so it has no finite set of columns. Break the cycle."),
    NO_ARRAYS("NoArrays", "%s has no arrays to hold a %s. Write IN (:name) to test against a list, or use @Json."),
    NO_COLUMNS("NoColumns", "%s has no components, and so no columns. Add one."),
    DUPLICATE_COLUMN("DuplicateColumn", "%s and %s both have the column %s. Give one another name with @Column."),
    INVALID_SCALAR("InvalidScalar", "A @Scalar record has exactly one component, and %s has %d. Remove @Scalar."),
    CONVERTER_NOT_CREATABLE(
            "InvalidConverter",
            "%s cannot be created. Make it a concrete, static class without type parameters, with a constructor that"
                    + " takes nothing, throws nothing checked and is visible from package %s."),
    CONVERTER_RAW("InvalidConverter", "%s does not say what it converts. Implement Converter<J, D> with both types."),
    CONVERTER_TARGET(
            "InvalidConverter",
            "%s converts to %s, which cannot be stored. Convert to a built-in type, such as String."),
    CONVERTER_MISMATCH("InvalidConverter", "%s converts %s, but this is a %s. Use a converter for that."),
    CONVERTER_TWICE(
            "InvalidConverter", "%s and %s both convert %s. Keep one here, and choose the other with @Convert.");

    private final String tag;
    private final String format;

    Message(String tag, String format) {
        this.tag = tag;
        this.format = format;
    }

    public String tag() {
        return tag;
    }

    boolean isWarning() {
        return this == NULLNESS_UNKNOWN;
    }

    String format(Object... details) {
        Object[] shown = Arrays.stream(details)
                .map(detail -> detail instanceof TypeMirror type ? Display.type(type) : detail)
                .toArray();
        return String.format(Locale.ROOT, format, shown);
    }
}
