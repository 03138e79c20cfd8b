package dev.twinstar.peers.contenders;

public enum Grade {
    BASIC,
    FINE,
    RARE
}
