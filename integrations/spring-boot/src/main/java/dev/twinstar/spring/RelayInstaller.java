package dev.twinstar.spring;

import dev.twinstar.runtime.spi.link.Relay;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopInfrastructureBean;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.StaticMethodMatcherPointcut;
import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;
import org.springframework.beans.factory.support.MergedBeanDefinitionPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;

/**
 * Lets a caller's demand for columns through Spring's proxies. It puts a {@link RelayStart} before the advice of each
 * proxy that exists anyway, and the {@link RelayEnd} after it.
 *
 * <p>It is marked as infrastructure because Spring would otherwise ask whether to proxy it. That would make the
 * application's advisors, and the beans that they need, before all post-processors are there.
 */
final class RelayInstaller
        implements SmartInstantiationAwareBeanPostProcessor, MergedBeanDefinitionPostProcessor, AopInfrastructureBean {
    /** Spring runs post-processors of this kind after all others, so those have added their advice by then. */
    @Override
    public void postProcessMergedBeanDefinition(RootBeanDefinition definition, Class<?> type, String name) {}

    /** A bean in a circular reference gets its proxy early, and the later step is shown only the target. */
    @Override
    public Object getEarlyBeanReference(Object bean, String name) {
        install(bean);
        return bean;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        install(bean);
        return bean;
    }

    private static void install(@Nullable Object bean) {
        if (!(AopUtils.isAopProxy(bean) && bean instanceof Advised proxy)
                || proxy.isFrozen()
                || !RelayStart.hasFixedTarget(proxy)
                || Relay.isOff()) {
            return;
        }
        place(proxy, new DefaultPointcutAdvisor(new MayReturnRows(), new RelayStart()), true);
        place(proxy, new DefaultPointcutAdvisor(new MayReturnRows(), RelayEnd.INSTANCE), false);
        install(AopProxyUtils.getSingletonTarget(proxy));
    }

    /** One proxy can be met twice, as when it is a bean and also the target of another. */
    private static void place(Advised proxy, Advisor advisor, boolean first) {
        int at = proxy.indexOf(advisor);
        if (at < 0 || at != (first ? 0 : proxy.getAdvisorCount() - 1)) {
            proxy.removeAdvisor(advisor);
            proxy.addAdvisor(first ? 0 : proxy.getAdvisorCount(), advisor);
        }
    }

    /** Spares the other methods two interceptors. */
    private static final class MayReturnRows extends StaticMethodMatcherPointcut implements Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public boolean matches(Method method, Class<?> targetClass) {
            // Void, the primitive types and arrays count as final. Of the JDK's final classes, only Optional holds
            // rows.
            Class<?> type = method.getReturnType();
            boolean usersOwn =
                    !type.isArray() && !type.isEnum() && !type.getPackageName().startsWith("java.");
            return usersOwn || type == Optional.class || !Modifier.isFinal(type.getModifiers());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof MayReturnRows;
        }

        @Override
        public int hashCode() {
            return MayReturnRows.class.hashCode();
        }
    }
}
