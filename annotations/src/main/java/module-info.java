/** Twinstar's annotations. */
module dev.twinstar {
    requires static org.jspecify;

    exports dev.twinstar;
}
