package dev.twinstar.peers.contenders;

import java.sql.SQLException;
import java.util.List;

/** A contender that also reads the items as classes which are not records. All use the same two classes. */
public interface ClassReader {
    List<ItemBean> beans() throws SQLException;

    List<ItemValue> values() throws SQLException;
}
