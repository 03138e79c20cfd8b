package dev.twinstar.processor.rule.resolve;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.RowsOf;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.rule.parse.Mistake;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/** Recognises Spark's {@code Dataset<Row>}, as a rule's source or result. */
public final class Datasets {
    public static final TypeName TYPE = ParameterizedTypeName.get(
            ClassName.get("org.apache.spark.sql", "Dataset"), ClassName.get("org.apache.spark.sql", "Row"));

    private Datasets() {}

    public static boolean isDataset(TypeMirror type) {
        return TypeName.get(type).withoutAnnotations().equals(TYPE);
    }

    static TypeMirror rowsOf(Element dataset, String name) {
        Annotated rows = Annotated.find(dataset, RowsOf.class);
        if (rows == null) {
            throw new Mistake(Message.ROWS_OF_MISSING, name);
        }
        return rows.types("value").get(0);
    }
}
