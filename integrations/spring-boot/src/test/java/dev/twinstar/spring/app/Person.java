package dev.twinstar.spring.app;

record Person(long id, String firstName, String lastName) {}
