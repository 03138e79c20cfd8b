package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.ItemTable;
import dev.twinstar.peers.ProductTable;

/** The statements of the contenders that are given their SQL in full. */
final class ItemSql {
    static final String ALL = "SELECT " + ItemTable.COLUMNS + " FROM item";
    static final String BY_ID = ALL + " WHERE id = ?";
    static final String INSERT_INTO = "INSERT INTO item (" + ItemTable.COLUMNS + ") VALUES ";
    static final String INSERT_BY_NAME = INSERT_INTO
            + "(:id, :name, :sku, :note, :stock, :minimum, :views, :weight, :active, :price, :added, :changed)";

    static final String PRODUCTS = "SELECT " + ProductTable.COLUMNS + " FROM product";

    private ItemSql() {}
}
