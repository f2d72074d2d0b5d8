package org.longcoref.input;

import org.jspecify.annotations.Nullable;

/**
 * A file of the corpus.
 *
 * @param path in full, with its file system's scheme
 * @param name its path below the input folder, or its name if it was given by itself or by a glob
 * @param modified in milliseconds since 1970
 * @param unreadable why it cannot be opened, where the listing already shows that
 */
public record InputFile(
    String path, String name, long size, long modified, @Nullable String unreadable) {}
