package org.longcoref.corpus;

/** A file or folder below an input that is not read. The reason is one of a few short phrases. */
public record Skipped(String path, String reason) {}
