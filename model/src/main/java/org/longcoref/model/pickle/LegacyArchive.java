package org.longcoref.model.pickle;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.longcoref.model.pickle.Pickled.Node;

/**
 * PyTorch's format before 1.6, and so that of the first Longformers. Five pickles (a magic number,
 * a version, the platform, the object, its storages' keys) are followed by each storage in turn, as
 * an eight-byte count and then the numbers.
 */
final class LegacyArchive implements Archive {
  /** The bytes of the magic number, as Latin-1. */
  static final String MAGIC = "l\u00fc\u009cF\u00f9 j\u00a8P\u0019";

  private final Path file;
  private final Map<Storage, Long> positions = new HashMap<>();

  LegacyArchive(Path file) {
    this.file = file;
  }

  @Override
  public Object readPickle() throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      return readPickles(new Unpickler(in));
    }
  }

  private Object readPickles(Unpickler pickles) throws IOException {
    pickles.read();
    pickles.read();
    if (Boolean.FALSE.equals(Pickled.as(Node.class, pickles.read()).items.get("little_endian"))) {
      throw new MalformedException("its numbers are big-endian");
    }
    Object root = pickles.read();
    Map<Object, Storage> byKey = new HashMap<>();
    for (Node reference : pickles.references()) {
      Storage storage = Storage.of(reference);
      byKey.put(storage.key(), storage);
    }
    Node keys = Pickled.as(Node.class, pickles.read());
    long position = pickles.bytesRead();
    for (Object key : keys.elements) {
      Storage storage = byKey.get(key);
      if (storage == null) {
        throw new MalformedException("it lists a storage that nothing uses");
      }
      positions.put(storage, position + Long.BYTES);
      position += Long.BYTES + storage.byteCount();
    }
    if (position > Files.size(file)) {
      throw new MalformedException("it ends too soon");
    }
    return root;
  }

  @Override
  public float[] read(Storage storage) throws IOException {
    Long position = positions.get(storage);
    if (position == null) {
      throw new MalformedException("a tensor's storage is missing");
    }
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(position);
      return storage.read(in);
    }
  }
}
