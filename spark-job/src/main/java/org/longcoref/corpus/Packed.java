package org.longcoref.corpus;

import java.util.Objects;
import scala.Tuple2;

/**
 * A record as arrays, because a cluster's serializer may be Kryo, which cannot write Java records.
 */
public final class Packed {
  private Packed() {}

  public static Tuple2<long[], String[]> of(InputRecord record) {
    InputRecord.Origin origin = Objects.requireNonNull(record.origin());
    return new Tuple2<>(
        new long[] {record.order(), record.words(), origin.file()},
        new String[] {
          record.id(),
          record.source(),
          record.text(),
          record.markup(),
          record.columns(),
          record.reason(),
          record.message(),
          origin.guessedCharset()
        });
  }

  public static InputRecord open(Tuple2<long[], String[]> packed) {
    long[] numbers = packed._1();
    String[] texts = packed._2();
    return new InputRecord(
        numbers[0],
        texts[0],
        texts[1],
        (int) numbers[1],
        texts[2],
        texts[3],
        texts[4],
        texts[5],
        texts[6],
        new InputRecord.Origin((int) numbers[2], texts[7]));
  }
}
