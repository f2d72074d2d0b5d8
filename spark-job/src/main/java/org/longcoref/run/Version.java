package org.longcoref.run;

import org.longcoref.bytes.Resources;

/** The version of longcoref, which the build writes into a resource. */
public final class Version {
  public static final String CURRENT = Resources.text(Version.class, "version.txt").strip();

  private Version() {}
}
