package org.longcoref.model.pickle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a pickle holds besides strings, longs, doubles and booleans. None of it does anything.
 *
 * <p>Pickles have cycles, so whatever contains other values is compared by identity.
 */
sealed interface Pickled {
  /** Python's None, and values that no checkpoint needs: bytes and integers beyond 64 bits. */
  enum Blank implements Pickled {
    NONE,
    SKIPPED
  }

  /** The name of a class or function, such as {@code collections.OrderedDict}. */
  record Name(String dotted) implements Pickled {}

  /** A list, a tuple, a set, a dict, or the description of a call that Python would make. */
  final class Node implements Pickled {
    static final String LIST = "list";
    static final String DICT = "dict";
    static final String REFERENCE = "persistent reference";

    /** One of the constants, or the dotted name of what would be called. */
    final String type;

    /** A list's elements, or a call's arguments. */
    final List<Object> elements;

    final Map<Object, Object> items = new LinkedHashMap<>();
    Object state = Blank.NONE;

    Node(String type, List<Object> elements) {
      this.type = type;
      this.elements = new ArrayList<>(elements);
    }

    boolean isDict() {
      return type.equals(DICT)
          || type.equals("collections.OrderedDict")
          || type.equals("collections.defaultdict");
    }

    Object element(int index) throws MalformedException {
      if (index >= elements.size()) {
        throw new MalformedException("a " + type + " has too few parts");
      }
      return elements.get(index);
    }

    /** The value of an attribute of the object that Python would build. */
    Object attribute(String name) {
      return state instanceof Node fields
          ? fields.items.getOrDefault(name, Blank.NONE)
          : Blank.NONE;
    }
  }

  static <T> T as(Class<T> type, Object value) throws MalformedException {
    if (!type.isInstance(value)) {
      throw new MalformedException("a value is not of the kind that belongs in its place");
    }
    return type.cast(value);
  }
}
