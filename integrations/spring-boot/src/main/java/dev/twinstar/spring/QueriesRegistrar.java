package dev.twinstar.spring;

import dev.twinstar.runtime.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.RuntimeBeanReference;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.StringUtils;

/** Registers each generated class as it is, since a call narrows only on that very class. */
final class QueriesRegistrar implements ImportBeanDefinitionRegistrar {
    private final ListableBeanFactory beans;
    private final Environment environment;
    private final ResourceLoader loader;

    QueriesRegistrar(BeanFactory beans, Environment environment, ResourceLoader loader) {
        this.beans = (ListableBeanFactory) beans;
        this.environment = environment;
        this.loader = loader;
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        Map<Class<?>, Class<?>> generated = new GeneratedClasses(loader).in(packages());
        generated.keySet().removeIf(this::hasBean);
        generated.forEach((queries, implementation) -> {
            RootBeanDefinition definition = new RootBeanDefinition(implementation);
            definition
                    .getConstructorArgumentValues()
                    .addIndexedArgumentValue(0, new RuntimeBeanReference(Database.class));
            // One that nothing uses must not fail an application that has no Database, or several.
            definition.setLazyInit(true);
            // Whoever asks for the interface that this one extends gets that one's own class.
            definition.setFallback(extendsAny(queries, generated.keySet()));
            String name = StringUtils.uncapitalizeAsProperty(queries.getSimpleName());
            registry.registerBeanDefinition(beans.containsBean(name) ? queries.getName() : name, definition);
        });
    }

    private List<String> packages() {
        List<String> packages = new ArrayList<>();
        if (AutoConfigurationPackages.has(beans)) {
            packages.addAll(AutoConfigurationPackages.get(beans));
        }
        Binder.get(environment)
                .bind("twinstar.packages", Bindable.listOf(String.class))
                .ifBound(packages::addAll);
        return packages;
    }

    private boolean hasBean(Class<?> queries) {
        return BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, queries, true, false).length > 0;
    }

    private static boolean extendsAny(Class<?> queries, Set<Class<?>> all) {
        return all.stream().anyMatch(other -> other != queries && other.isAssignableFrom(queries));
    }
}
