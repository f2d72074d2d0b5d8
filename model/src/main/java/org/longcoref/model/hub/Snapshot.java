package org.longcoref.model.hub;

import java.util.regex.Pattern;
import org.longcoref.BadInputException;

/**
 * A repository on the hub at one revision. Both parts are safe to use in paths and addresses.
 *
 * @param revision a commit, a branch or a tag
 */
public record Snapshot(String id, String revision) {
  private static final String NAME = "\\w[\\w.-]{0,127}";
  private static final Pattern ID = Pattern.compile(NAME + "(/" + NAME + ")?");
  private static final Pattern REVISION = Pattern.compile(NAME + "(/" + NAME + "){0,4}");

  public Snapshot {
    if (!ID.matcher(id).matches() || id.contains("--") || !REVISION.matcher(revision).matches()) {
      throw new BadInputException(
          "\""
              + id
              + "\" at \""
              + revision
              + "\" is not a hub id and revision. Write owner/name or owner/name@revision.");
    }
  }

  /** Reads {@code id} or {@code id@revision}. */
  public static Snapshot parse(String spelling) {
    String[] parts = spelling.split("@", 2);
    return new Snapshot(parts[0], parts.length > 1 ? parts[1] : "main");
  }

  /** Whether {@link #parse} could take this for a repository, as it could not take ./folder. */
  public static boolean looksLikeId(String spelling) {
    return ID.matcher(spelling.split("@", 2)[0]).matches();
  }

  static boolean isCommit(String revision) {
    return revision.matches("[0-9a-f]{40}");
  }

  static boolean isFileName(String file) {
    return file.matches(NAME);
  }

  @Override
  public String toString() {
    return id + "@" + revision;
  }
}
