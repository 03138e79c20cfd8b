package dev.twinstar.sample;

enum Category {
    COFFEE,
    BREWER,
    GRINDER
}
