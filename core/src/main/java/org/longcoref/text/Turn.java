package org.longcoref.text;

import java.io.Serializable;

/**
 * The place in a text at which someone starts to speak.
 *
 * @param begin an offset as {@link String#substring} takes it
 * @param speaker "" if unknown
 */
public record Turn(int begin, String speaker) implements Serializable {
  /**
   * What joins turns that come as texts of their own: a blank line, so that no sentence runs from
   * one into the next.
   */
  public static final String BETWEEN = "\n\n";
}
