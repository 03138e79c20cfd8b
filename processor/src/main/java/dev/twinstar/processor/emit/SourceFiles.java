package dev.twinstar.processor.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.read.Mirrors;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Writes every generated class to the compiler's {@code Filer}. */
public final class SourceFiles {
    private static final String GENERATED = "javax.annotation.processing.Generated";

    private final Mirrors mirrors;
    private final Filer filer;

    public SourceFiles(Mirrors mirrors, Filer filer) {
        this.mirrors = mirrors;
        this.filer = filer;
    }

    /** Writes a class beside the type that it was made from, and as visible. */
    public void write(ClassName name, TypeSpec.Builder type, TypeElement origin) {
        CodeBlock checks = OrderChecks.of(name, mirrors);
        if (!checks.isEmpty()) {
            type.addStaticBlock(checks);
        }
        if (isPublic(origin)) {
            type.addModifiers(Modifier.PUBLIC);
        }
        annotate(type, origin);
        String source = JavaFile.builder(name.packageName(), type.build())
                .skipJavaLangImports(true)
                .indent("    ")
                .build()
                .toString();
        try (Writer writer =
                filer.createSourceFile(name.canonicalName(), origin).openWriter()) {
            writer.write(ascii(source));
        } catch (FilerException e) {
            mirrors.report().add(origin, Message.NAME_TAKEN, name.simpleName());
        } catch (IOException e) {
            mirrors.report().add(origin, Message.CANNOT_WRITE, name.simpleName(), e);
        }
    }

    /** After an error, an empty class that is never compiled: without it, each import of the class is another error. */
    public void writePlaceholder(ClassName name, TypeElement origin) {
        write(name, TypeSpec.classBuilder(name), origin);
    }

    private static boolean isPublic(@Nullable Element element) {
        return !(element instanceof TypeElement)
                || (element.getModifiers().contains(Modifier.PUBLIC) && isPublic(element.getEnclosingElement()));
    }

    private void annotate(TypeSpec.Builder type, TypeElement origin) {
        ModuleElement module = mirrors.elements().getModuleOf(origin);
        boolean modular = module != null && !module.isUnnamed();
        // A user's module may not read java.compiler, where the annotation is.
        if (!modular && mirrors.elements().getTypeElement(GENERATED) != null) {
            type.addAnnotation(AnnotationSpec.builder(ClassName.bestGuess(GENERATED))
                    .addMember("value", "$S", "dev.twinstar.processor.TwinstarProcessor")
                    .build());
        }
        List<String> warnings = inheritedWarnings();
        if (modular && isPublic(origin)) {
            warnings.add("exports");
        }
        if (!warnings.isEmpty()) {
            AnnotationSpec.Builder suppress = AnnotationSpec.builder(SuppressWarnings.class);
            warnings.forEach(warning -> suppress.addMember("value", "$S", warning));
            type.addAnnotation(suppress.build());
        }
    }

    /** Warnings that the user's own declarations would cause here, where the user cannot silence them. */
    private List<String> inheritedWarnings() {
        List<String> warnings = new ArrayList<>();
        Set<Element> mentioned = mirrors.mentioned();
        if (mentioned.stream().anyMatch(mirrors.elements()::isDeprecated)) {
            warnings.addAll(List.of("deprecation", "removal"));
        }

        if (mentioned.stream().anyMatch(SourceFiles::hasGenericVarargs)) {
            warnings.add("unchecked");
        }
        return warnings;
    }

    private static boolean hasGenericVarargs(Element element) {
        if (!(element instanceof ExecutableElement method) || !method.isVarArgs()) {
            return false;
        }
        TypeMirror last =
                method.getParameters().get(method.getParameters().size() - 1).asType();
        return Mirrors.hasTypeVariable(last) || Display.type(last).contains("<");
    }

    /** The compiler writes and reads the file in the build's encoding, which may not hold every character. */
    private static String ascii(String source) {
        StringBuilder escaped = new StringBuilder(source.length());
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            if (c < 127) {
                escaped.append(c);
            } else {
                escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return escaped.toString();
    }
}
