package dev.twinstar.peers.contenders;

import io.micronaut.data.annotation.Query;
import io.micronaut.data.jdbc.annotation.JdbcRepository;
import io.micronaut.data.model.query.builder.sql.Dialect;
import io.micronaut.data.repository.GenericRepository;
import io.micronaut.transaction.annotation.Transactional;
import java.util.List;

/** Micronaut Data writes its SQL at compile time, so each dialect needs a repository. */
interface MicronautItems extends GenericRepository<MicronautItem, Long> {
    List<MicronautItem> findAll();

    MicronautItem getById(long id);

    @Query(ItemSql.PRODUCTS)
    List<MicronautProduct> products();

    @Transactional
    void saveAll(Iterable<MicronautItem> items);

    @JdbcRepository(dialect = Dialect.H2)
    interface OnH2 extends MicronautItems {}

    @JdbcRepository(dialect = Dialect.POSTGRES)
    interface OnPostgres extends MicronautItems {}

    @JdbcRepository(dialect = Dialect.MYSQL)
    interface OnMySql extends MicronautItems {}
}
