package dev.twinstar.spring;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinstar.jackson.JacksonCodec;
import dev.twinstar.jackson2.Jackson2Codec;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.StatementListener;
import dev.twinstar.runtime.StepListener;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.ResourceLoader;
import tools.jackson.databind.json.JsonMapper;

/** Makes the application's {@link Database}, a {@link DatabaseFactory}, and a bean for each {@code @Queries} interface. */
@AutoConfiguration(
        // These are names, since Spring Boot 3 and 4 have the first class in different packages.
        afterName = {
            "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
            "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration",
            "org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration"
        })
@EnableConfigurationProperties(TwinstarProperties.class)
@Import(QueriesRegistrar.class)
public final class TwinstarAutoConfiguration {
    TwinstarAutoConfiguration() {}

    @Bean
    static TransactionWatcher twinstarTransactionWatcher() {
        return new TransactionWatcher();
    }

    @Bean
    static RelayInstaller twinstarRelayInstaller() {
        return new RelayInstaller();
    }

    @Bean
    DatabaseFactory twinstarDatabaseFactory(
            TwinstarProperties properties,
            ObjectProvider<StatementListener> listeners,
            ObjectProvider<StepListener> stepListeners,
            ObjectProvider<ObservationRegistry> registry,
            ObjectProvider<JsonCodec> codec,
            ObjectProvider<FallbackJsonCodec.Finder> fallback) {
        List<StatementListener> all = new ArrayList<>();
        registry.ifUnique(observations -> all.add(new StatementObserver(observations)));
        if (properties.logSql()) {
            all.add(new StatementLogger());
        }
        listeners.orderedStream().forEach(all::add);
        return new DatabaseFactory(
                properties,
                all,
                stepListeners.orderedStream().toList(),
                codec.getIfAvailable(() -> new FallbackJsonCodec(fallback.getIfAvailable(() -> Optional::empty))));
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnSingleCandidate(DataSource.class)
    Database twinstarDatabase(DatabaseFactory factory, DataSource dataSource) {
        return factory.builder(dataSource).build();
    }

    @Bean
    @ConditionalOnProperty(name = "twinstar.verify", havingValue = "true")
    StartupVerifier twinstarStartupVerifier(ConfigurableListableBeanFactory beans, ResourceLoader loader) {
        return new StartupVerifier(beans, new GeneratedClasses(loader));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(JsonMapper.class)
    static class WithJackson {
        @Bean
        @ConditionalOnMissingBean
        @ConditionalOnSingleCandidate(JsonMapper.class)
        JsonCodec twinstarJsonCodec(JsonMapper mapper) {
            return new JacksonCodec(mapper);
        }
    }

    /** An application that has several mappers of Jackson 3 must choose one, and does not fall back to Jackson 2. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ObjectMapper.class)
    @ConditionalOnMissingBean(type = "tools.jackson.databind.json.JsonMapper")
    static class WithJackson2 {
        @Bean
        FallbackJsonCodec.Finder twinstarJackson2Finder(ObjectProvider<ObjectMapper> mappers) {
            // The mappers for XML and YAML are ObjectMappers too.
            return () -> Optional.ofNullable(mappers.getIfUnique())
                    .filter(mapper -> JsonFactory.FORMAT_NAME_JSON.equals(
                            mapper.getFactory().getFormatName()))
                    .map(Jackson2Codec::new);
        }
    }
}
