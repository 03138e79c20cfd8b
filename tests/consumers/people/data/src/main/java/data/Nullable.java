package data;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** On a type, like JSpecify's, so that javac before 22 hides it in a class file. */
@Target(ElementType.TYPE_USE)
@interface Nullable {}
