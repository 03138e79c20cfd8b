package dev.twinstar.processor;

import com.google.auto.service.AutoService;
import dev.twinstar.Dialect;
import dev.twinstar.Projected;
import dev.twinstar.Queries;
import dev.twinstar.Scalar;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Printer;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.emit.SourceFiles;
import dev.twinstar.processor.javac.Compilation;
import dev.twinstar.processor.javac.NarrowingListener;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.MissingType;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.row.RowTypeClass;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.schema.JavaMigrations;
import dev.twinstar.processor.schema.Schemas;
import dev.twinstar.processor.statement.SchemaChecks;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Twinstar's annotation processor. Each annotated type is read into a model, checked, and written if no mistake was
 * found. Mistakes are collected in a report and printed together. A type that refers to one not yet generated is tried
 * again in the next round, by name, since elements do not outlive a round. When javac has written the class
 * files, the calls of queries in them are narrowed.
 *
 * <p>It is registered with Gradle as isolating: each generated class must follow from one annotated type and what that
 * refers to, never from the other types of a round.
 */
@AutoService(Processor.class)
public final class TwinstarProcessor extends AbstractProcessor {

    /** The top-level types being compiled, which have source for a message to point at. */
    private final Set<String> sources = new HashSet<>();

    /** The methods whose statements could not be checked in full. It gives a note, and no generated class depends on it. */
    private final Set<String> unchecked = new HashSet<>();

    private final Map<Job, String> waiting = new LinkedHashMap<>();
    private final List<Job> afterLombok = new ArrayList<>();
    private boolean lombokIsDue;
    private Dialect dialect = Dialect.PORTABLE;

    @SuppressWarnings("NullAway.Init") // The compiler calls init first.
    private SchemaChecks checks;

    /** An annotated type, in a module if the compilation has any. */
    private record Job(
            Class<? extends Annotation> annotation,
            @Nullable String module,
            String type) {}

    /** For the compiler, which finds the processor as a service. */
    public TwinstarProcessor() {}

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        Options options = new Options(environment, printer());
        boolean report = options.flag(Options.REPORT, false);
        startNarrowing(options.flag(Options.NARROW, true), report);
        lombokIsDue = new Compilation(environment).runsLombok();
        dialect = options.dialect();
        Schemas schemas = new Schemas(options::resourceRoots, new JavaMigrations(environment, sources));
        checks = new SchemaChecks(schemas, options.flag(Options.STRICT, false), report);
    }

    private void startNarrowing(boolean narrow, boolean report) {
        if (narrow && !listens(report) && report) {
            processingEnv
                    .getMessager()
                    .printMessage(
                            Diagnostic.Kind.NOTE,
                            "[Narrowing] This compiler is not javac, so every call fetches all columns");
        }
    }

    private boolean listens(boolean report) {
        try {
            return NarrowingListener.install(processingEnv, report);
        } catch (RuntimeException | LinkageError withoutJavac) {
            return false;
        }
    }

    /** Callers are narrowed even where no annotation is used, and javac warns of the options of a processor it never ran. */
    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Options.NAMES;
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Printer printer = printer();
        List<Job> jobs = new ArrayList<>(afterLombok);
        afterLombok.clear();
        if (round.processingOver()) {
            // After an error there are no more rounds, so what is missing may only not have had its turn.
            if (!round.errorRaised()) {
                // There are jobs only if Lombok is on the path, but switched off.
                runAll(jobs, printer);
                waiting.forEach((job, missing) -> printer.print(missingReport(job, missing)));
                if (!unchecked.isEmpty()) {
                    printer.print(Message.UNCHECKED_COUNT, unchecked.size());
                }
            }
            return false;
        }
        ElementFilter.typesIn(round.getRootElements()).stream()
                .filter(new Compilation(processingEnv)::isFromSource)
                .forEach(type -> sources.add(type.getQualifiedName().toString()));
        jobs.addAll(waiting.keySet());
        waiting.clear();
        for (Class<? extends Annotation> annotation : List.of(Scalar.class, Projected.class, Queries.class)) {
            ElementFilter.typesIn(round.getElementsAnnotatedWith(annotation))
                    .forEach(type -> jobs.add(job(annotation, type)));
        }
        if (lombokIsDue) {
            lombokIsDue = false;
            afterLombok.addAll(jobs);
        } else {
            runAll(jobs, printer);
        }
        Placement.check(round).forEach(printer::print);
        return false;
    }

    private void runAll(List<Job> jobs, Printer printer) {
        for (Job job : jobs) {
            try {
                Report report = run(job);
                printer.print(report);
                unchecked.addAll(report.unchecked());
            } catch (MissingType missing) {
                waiting.put(job, String.valueOf(missing.getMessage()));
            }
        }
    }

    private Report run(Job job) {
        TypeElement type = find(job);
        Report report = new Report(type);
        Mirrors mirrors = new Mirrors(processingEnv, type, report, this::hasSource);
        SourceFiles files = new SourceFiles(mirrors, processingEnv.getFiler());
        Nullness nullness = new Nullness(mirrors);
        if (job.annotation() == Queries.class) {
            ImplClass.generate(type, dialect, checks, mirrors, nullness, files);
        } else if (job.annotation() == Projected.class) {
            RowTypeClass.generate(type, mirrors, nullness, files);
        } else {
            ValueResolver.checkScalar(type, report);
        }
        return report;
    }

    private Report missingReport(Job job, String missing) {
        TypeElement type = find(job);
        Report report = new Report(type);
        report.add(type, Message.MISSING_TYPE, missing);
        return report;
    }

    private Job job(Class<? extends Annotation> annotation, TypeElement type) {
        ModuleElement module = processingEnv.getElementUtils().getModuleOf(type);
        return new Job(
                annotation,
                module == null ? null : module.getQualifiedName().toString(),
                type.getQualifiedName().toString());
    }

    private TypeElement find(Job job) {
        Elements elements = processingEnv.getElementUtils();
        ModuleElement module =
                job.module() == null || job.module().isEmpty() ? null : elements.getModuleElement(job.module());
        return module == null ? elements.getTypeElement(job.type()) : elements.getTypeElement(module, job.type());
    }

    private boolean hasSource(@Nullable Element element) {
        if (element instanceof TypeElement type && type.getNestingKind() == NestingKind.TOP_LEVEL) {
            return sources.contains(type.getQualifiedName().toString());
        }
        return element != null && hasSource(element.getEnclosingElement());
    }

    private Printer printer() {
        return new Printer(
                processingEnv.getMessager(), new Compilation(processingEnv)::printOnRepeated, this::hasSource);
    }
}
