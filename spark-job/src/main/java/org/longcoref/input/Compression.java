package org.longcoref.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/** Unpacks by content, since browsers unpack a download and keep its name. */
final class Compression {
  private Compression() {}

  static InputStream unpack(InputStream stored) throws IOException {
    InputStream all = new BufferedInputStream(stored);
    all.mark(16);
    byte[] start = all.readNBytes(12);
    all.reset();
    if (GzipCompressorInputStream.matches(start, start.length)) {
      return new GzipCompressorInputStream(all, true);
    }
    if (BZip2CompressorInputStream.matches(start, start.length)) {
      return new BZip2CompressorInputStream(all, true);
    }
    if (XZCompressorInputStream.matches(start, start.length)) {
      return new XZCompressorInputStream(all, true);
    }
    return ZstdUtils.matches(start, start.length) ? new ZstdCompressorInputStream(all) : all;
  }

  static boolean isPacked(InputStream unpacked) {
    return !(unpacked instanceof BufferedInputStream);
  }
}
