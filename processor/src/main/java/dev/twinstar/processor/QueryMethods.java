package dev.twinstar.processor;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.twinstar.processor.emit.DemandWriter;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.plan.PlanWriter;
import dev.twinstar.processor.statement.Narrowability;
import dev.twinstar.processor.statement.StatementModel;
import dev.twinstar.processor.statement.StatementWriter;
import dev.twinstar.runtime.spi.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes what narrowing and pipelines add to the methods that run statements. */
final class QueryMethods {
    private final ImplModel model;
    private final StatementWriter statements;
    private final PlanWriter plans;
    private final DemandWriter demands;
    private final Map<Method, StatementModel> byMethod;

    QueryMethods(ImplModel model, StatementWriter statements, PlanWriter plans, DemandWriter demands) {
        this.model = model;
        this.statements = statements;
        this.plans = plans;
        this.demands = demands;
        byMethod = model.statements().stream().collect(Collectors.toMap(StatementModel::method, Function.identity()));
    }

    /** The statement's own work, without any transaction or handlers. */
    CodeBlock body(StatementModel statement) {
        Method method = statement.method();
        CodeBlock projection = isWrapped(method) ? variable(statement) : take(statement);
        return plans.isPipelined(method) ? plans.sendAlone(method, projection) : statements.body(statement, projection);
    }

    /** Annotates a public method. If a handler or a transaction comes before its statement, it takes the demand before those. */
    void begin(Method method, MethodSpec.Builder overriding) {
        StatementModel statement = byMethod.get(method);
        Narrowability narrowing = statement == null ? null : statement.narrowing();
        if (statement == null || narrowing == null) {
            return;
        }
        overriding.addAnnotation(
                (model.plans().handsOn(method) ? narrowing.refused("a handler takes its result") : narrowing)
                        .annotation());
        CodeBlock take = isWrapped(method) ? take(statement) : null;
        if (take != null) {
            overriding.addStatement("$T $N = $L", Projection.class, demands.projection, take);
        }
    }

    /** The private methods through which plans and rules reach a query. */
    List<MethodSpec> behind(Method method) {
        List<MethodSpec> methods = new ArrayList<>();
        StatementModel statement = byMethod.get(method);
        if (statement != null && plans.isPipelined(method)) {
            methods.add(plans.prepared(method, statements.prepared(statement, variable(statement))));
        }
        plans.narrowed(method).ifPresent(methods::add);
        return methods;
    }

    private boolean isWrapped(Method method) {
        return model.plans().involves(method) || model.transactions().containsKey(method);
    }

    private @Nullable CodeBlock variable(StatementModel statement) {
        return take(statement) == null ? null : CodeBlock.of("$N", demands.projection);
    }

    private @Nullable CodeBlock take(StatementModel statement) {
        Narrowability narrowing = statement.narrowing();
        return narrowing != null
                        && narrowing.refusal().isEmpty()
                        && !model.plans().handsOn(statement.method())
                ? demands.take(
                        statement.method(), narrowing.row(), statements.reader(statement), narrowing.construction())
                : null;
    }
}
