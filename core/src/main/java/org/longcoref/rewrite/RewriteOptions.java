package org.longcoref.rewrite;

import java.io.Serializable;
import org.longcoref.BadInputException;

/**
 * Which pronouns are replaced.
 *
 * @param minConfidence only links of at least this confidence
 * @param keepQuotations none in speech or in a letter; a transcript's turns are still rewritten
 * @param oncePerParagraph only an entity's first in each paragraph
 * @param nameSpeakers also "I" and "you" in a transcript
 */
public record RewriteOptions(
    double minConfidence, boolean keepQuotations, boolean oncePerParagraph, boolean nameSpeakers)
    implements Serializable {
  /**
   * Its confidence is the lowest at which 95% of the replacements on LitBank dev and on GUM dev are
   * right, in int8 and in fp32.
   */
  public static final RewriteOptions DEFAULT = new RewriteOptions(0.88, false, false, false);

  public RewriteOptions {
    if (!(minConfidence >= 0 && minConfidence <= 1)) {
      throw new BadInputException(
          "The least confidence is " + minConfidence + ". Give a number from 0 to 1, such as 0.9.");
    }
  }

  public RewriteOptions withMinConfidence(double least) {
    return new RewriteOptions(least, keepQuotations, oncePerParagraph, nameSpeakers);
  }

  public RewriteOptions keepingQuotations() {
    return new RewriteOptions(minConfidence, true, oncePerParagraph, nameSpeakers);
  }

  public RewriteOptions namingOncePerParagraph() {
    return new RewriteOptions(minConfidence, keepQuotations, true, nameSpeakers);
  }

  public RewriteOptions namingSpeakers() {
    return new RewriteOptions(minConfidence, keepQuotations, oncePerParagraph, true);
  }
}
