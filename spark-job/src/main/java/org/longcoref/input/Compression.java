package org.longcoref.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Unpacks by content, since browsers unpack a download and keep its name. */
final class Compression {
  /** A text may begin with BZh, so the mark of the first block or of the end must follow. */
  private static final Pattern BZIP2 = Pattern.compile("BZh[1-9](1AY&SY|\u0017rE8P\u0090)");

  /** As a power of two: the widest that `zstd --long` writes. */
  private static final int ZSTD_WINDOW = 31;

  private Compression() {}

  static InputStream unpack(InputStream stored) throws IOException {
    InputStream all = new BufferedInputStream(stored);
    all.mark(16);
    byte[] start = all.readNBytes(12);
    all.reset();
    if (GzipCompressorInputStream.matches(start, start.length)) {
      return upToTheCut(new GzipCompressorInputStream(all, true));
    }
    if (BZIP2.matcher(new String(start, ISO_8859_1)).lookingAt()) {
      return upToTheCut(new BZip2CompressorInputStream(all, true));
    }
    if (XZCompressorInputStream.matches(start, start.length)) {
      return new XZCompressorInputStream(all, true);
    }
    return ZstdUtils.matches(start, start.length)
        ? new ZstdInputStreamNoFinalizer(all).setLongMax(ZSTD_WINDOW)
        : all;
  }

  static boolean isPacked(InputStream unpacked) {
    return !(unpacked instanceof BufferedInputStream);
  }

  /** The read that meets the end of a cut file would fail, and lose what it had unpacked. */
  private static InputStream upToTheCut(CompressorInputStream packed) {
    return new ProxyInputStream(packed) {
      @Override
      public int read(byte[] into) throws IOException {
        return read(into, 0, into.length);
      }

      @Override
      public int read(byte[] into, int from, int length) throws IOException {
        long before = packed.getBytesRead();
        try {
          return in.read(into, from, length);
        } catch (IOException e) {
          boolean cut =
              e instanceof EOFException
                  || String.valueOf(e.getMessage()).startsWith("Unexpected end");
          if (!cut || packed.getBytesRead() == before) {
            throw e;
          }
          packed.close();
          in = new BrokenInputStream(() -> e);
          return (int) (packed.getBytesRead() - before);
        }
      }

      @Override
      public void close() throws IOException {
        packed.close();
      }
    };
  }
}
