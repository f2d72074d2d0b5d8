package org.longcoref.model;

import java.io.Serializable;

/**
 * The hardware that a user asks for; {@link Hardware#choose} settles it where the model runs.
 *
 * @param gpu the CUDA ordinal, if a GPU is used
 * @param threads how many threads each caller's work may use
 */
public record HardwareRequest(Device device, int gpu, Precision precision, int threads)
    implements Serializable {}
