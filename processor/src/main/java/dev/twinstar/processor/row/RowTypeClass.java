package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.emit.SourceFiles;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.spi.RowReader;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/** Generates {@code PersonRowType} for a record or class marked {@code @Projected}. */
public final class RowTypeClass {
    private RowTypeClass() {}

    public static void generate(TypeElement element, Mirrors mirrors, Nullness nullness, SourceFiles files) {
        Report report = mirrors.report();
        if (!RowClassReader.isRowClass(element.asType())) {
            report.add(element, Message.NOT_A_ROW_CLASS, element.getSimpleName());
        } else if (!element.getTypeParameters().isEmpty()) {
            report.add(element, Message.GENERIC_PROJECTED, element.getSimpleName());
        } else if (mirrors.mention(element.asType(), Site.of(element))) {
            RecordModel record = new RecordAnalyzer(mirrors, nullness, new ValueResolver(mirrors, Converters.NONE))
                    .forReading((DeclaredType) element.asType(), Site.of(element));
            if (record != null && report.errors() == 0) {
                ClassName name = Names.generatedFrom(element, "RowType");
                files.write(name, write(name, record), element);
            }
        }
    }

    private static TypeSpec.Builder write(ClassName name, RecordModel record) {
        Members members = new Members(name, new Names(List.of("INSTANCE")));
        CodeBlock reader = new RowWriter(members, new ValueWriter(members), true).reader(record);
        TypeName type = TypeName.get(record.type());
        FieldSpec instance = FieldSpec.builder(
                        ParameterizedTypeName.get(ClassName.get(RowType.class), type), "INSTANCE")
                .addJavadoc("The columns, and the mapper.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .initializer("$T.rowType($S, $L)", RowReader.class, name.simpleName(), reader)
                .build();
        return TypeSpec.classBuilder(name)
                .addJavadoc("The row type of {@link $T}.\n", type)
                .addModifiers(Modifier.FINAL)
                .addFields(members.constants())
                .addField(instance)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethods(members.methods());
    }
}
