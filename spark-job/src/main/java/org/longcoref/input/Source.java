package org.longcoref.input;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Things read one at a time from an open file. */
@FunctionalInterface
public interface Source<T> {
  /**
   * Null at the end.
   *
   * @throws IOException if nothing more can be read
   */
  @Nullable T next() throws IOException;

  static <T> Source<T> of(List<T> things) {
    Iterator<T> rest = things.iterator();
    return () -> rest.hasNext() ? rest.next() : null;
  }

  default Source<T> then(Source<T> rest) {
    return () -> {
      T thing = next();
      return thing != null ? thing : rest.next();
    };
  }
}
