package org.longcoref.rewrite;

import org.jspecify.annotations.Nullable;

/**
 * A change to a text. Its offsets are those of {@link String#substring}.
 *
 * @param clusterId the entity that it names, by its place among the text's
 * @param confidence null in a run of the first release
 */
public record Edit(
    int begin, int end, String replacement, int clusterId, @Nullable Float confidence) {}
