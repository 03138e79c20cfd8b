package dev.twinstar.peers.contenders;

import dev.twinstar.tests.support.Db;
import io.micronaut.context.ApplicationContext;
import io.micronaut.context.RuntimeBeanDefinition;
import io.micronaut.inject.qualifiers.Qualifiers;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/** A generated repository, from a context that has nothing but the pool in it. */
final class MicronautContender implements Contender<MicronautItem> {
    private final MicronautItems items;

    MicronautContender(DataSource pool, Db db) {
        ApplicationContext context = ApplicationContext.builder()
                .deduceEnvironment(false)
                .properties(Map.of("datasources.default.schema-generate", "NONE"))
                .build();
        context.registerBeanDefinition(RuntimeBeanDefinition.builder(DataSource.class, () -> pool)
                .qualifier(Qualifiers.byName("default"))
                .singleton(true)
                .build());
        Class<? extends MicronautItems> repository = db == Db.H2
                ? MicronautItems.OnH2.class
                : db == Db.POSTGRESQL ? MicronautItems.OnPostgres.class : MicronautItems.OnMySql.class;
        items = context.start().getBean(repository);
    }

    @Override
    public Class<MicronautItem> rowType() {
        return MicronautItem.class;
    }

    @Override
    public List<MicronautItem> all() {
        return items.findAll();
    }

    @Override
    public MicronautItem find(long id) {
        return items.getById(id);
    }

    @Override
    public List<?> products() {
        return items.products();
    }

    @Override
    public List<String> names() {
        return all().stream().map(MicronautItem::name).toList();
    }

    @Override
    public void addAll(List<MicronautItem> rows) {
        items.saveAll(rows);
    }
}
