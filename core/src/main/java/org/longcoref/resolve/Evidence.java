package org.longcoref.resolve;

/**
 * What the linker knew of a mention.
 *
 * @param score as a mention
 * @param chance that the scorer gave to the entity that it joined, or to a new one if it opened one
 * @param entity the one that it joined or opened
 */
public record Evidence(float score, float chance, int entity) {}
