/** The Spring Boot starter: makes beans of {@code @Queries} interfaces, which join Spring's transactions. */
@NullMarked
package dev.twinstar.spring;

import org.jspecify.annotations.NullMarked;
