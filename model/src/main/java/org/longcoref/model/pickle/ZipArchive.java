package org.longcoref.model.pickle;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** PyTorch's format since 1.6: a zip of NAME/data.pkl and a NAME/data/KEY for each storage. */
final class ZipArchive implements Archive {
  private final Path file;

  ZipArchive(Path file) {
    this.file = file;
  }

  @Override
  public Object readPickle() throws IOException {
    try (ZipFile zip = open()) {
      if (find(zip, "byteorder")
          .filter(order -> order.getSize() != "little".length())
          .isPresent()) {
        throw new MalformedException("its numbers are big-endian");
      }
      return new Unpickler(new BufferedInputStream(zip.getInputStream(entry(zip, "data.pkl"))))
          .read();
    }
  }

  @Override
  public float[] read(Storage storage) throws IOException {
    try (ZipFile zip = open()) {
      ZipEntry entry = entry(zip, "data/" + storage.key());
      if (entry.getSize() != storage.byteCount()) {
        throw new MalformedException("a storage is not of the size that it claims");
      }
      CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
      float[] values = storage.read(in);
      // PyTorch can be told to leave the CRC out.
      if (entry.getCrc() != 0 && entry.getCrc() != in.getChecksum().getValue()) {
        throw new MalformedException("a storage fails its CRC");
      }
      return values;
    }
  }

  private ZipFile open() throws IOException {
    return new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
  }

  private static ZipEntry entry(ZipFile zip, String name) throws MalformedException {
    return find(zip, name).orElseThrow(() -> new MalformedException("the zip has no " + name));
  }

  /** Like PyTorch, takes NAME from the first entry. */
  private static Optional<ZipEntry> find(ZipFile zip, String name) {
    return zip.stream()
        .findFirst()
        .map(first -> first.getName().substring(0, first.getName().indexOf('/') + 1))
        .map(folder -> zip.getEntry(folder + name));
  }
}
