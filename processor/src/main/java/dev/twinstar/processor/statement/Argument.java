package dev.twinstar.processor.statement;

import dev.twinstar.processor.row.Mapping;

/** A value to bind: its name for messages, where it comes from, and how it is stored. */
public record Argument(String name, Source source, Mapping mapping) {}
