package org.longcoref.resolve;

import java.util.Arrays;

/** The last few distinct hashes that were added. */
final class RecentHashes {
  private static final int CAPACITY = 32;

  private int[] hashes = new int[2];
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  boolean contains(int hash) {
    return indexOf(hash) >= 0;
  }

  void add(int hash) {
    int old = indexOf(hash);
    if (old >= 0 || size == CAPACITY) {
      int gone = Math.max(old, 0);
      System.arraycopy(hashes, gone + 1, hashes, gone, --size - gone);
    } else if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * size);
    }
    hashes[size++] = hash;
  }

  private int indexOf(int hash) {
    for (int at = size - 1; at >= 0; at--) {
      if (hashes[at] == hash) {
        return at;
      }
    }
    return -1;
  }
}
