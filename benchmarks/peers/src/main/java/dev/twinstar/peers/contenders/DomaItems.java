package dev.twinstar.peers.contenders;

import java.util.List;
import org.seasar.doma.BatchInsert;
import org.seasar.doma.Dao;
import org.seasar.doma.Select;
import org.seasar.doma.Sql;
import org.seasar.doma.jdbc.BatchResult;

@Dao
interface DomaItems {
    @Sql("SELECT /*%expand*/* FROM item")
    @Select
    List<DomaItem> all();

    @Sql("SELECT /*%expand*/* FROM item WHERE id = /* id */0")
    @Select
    DomaItem find(long id);

    @Sql("SELECT /*%expand*/* FROM product")
    @Select
    List<DomaProduct> products();

    @BatchInsert(batchSize = 1000)
    BatchResult<DomaItem> addAll(List<DomaItem> items);
}
