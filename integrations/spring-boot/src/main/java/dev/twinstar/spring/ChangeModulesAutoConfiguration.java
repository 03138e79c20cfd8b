package dev.twinstar.spring;

import dev.twinstar.jackson.ChangeModule;
import dev.twinstar.jackson2.Jackson2ChangeModule;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Teaches Spring Boot's mappers to read and write a {@code Change}. It needs no database, so tests of the web layer get it too. */
@AutoConfiguration
final class ChangeModulesAutoConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "tools.jackson.databind.json.JsonMapper")
    static class WithJackson {
        @Bean
        @ConditionalOnMissingBean
        ChangeModule twinstarChangeModule() {
            return new ChangeModule();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "com.fasterxml.jackson.databind.ObjectMapper")
    static class WithJackson2 {
        @Bean
        @ConditionalOnMissingBean
        Jackson2ChangeModule twinstarJackson2ChangeModule() {
            return new Jackson2ChangeModule();
        }
    }
}
