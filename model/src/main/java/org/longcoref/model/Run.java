package org.longcoref.model;

import java.util.List;
import org.longcoref.resolve.Resolution;

/**
 * Some documents' resolutions, in their order, under one set of options.
 *
 * @param linkSeconds of processor time
 * @param multiplyAccumulates spent on scoring mentions against entities, the estimate of misses
 *     included
 */
public record Run(List<Resolution> resolutions, double linkSeconds, long multiplyAccumulates) {}
