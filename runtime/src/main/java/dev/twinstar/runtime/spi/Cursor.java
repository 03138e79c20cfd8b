package dev.twinstar.runtime.spi;

/** A record's columns in a result that is being read. */
public interface Cursor {
    Row row();
}
