package org.longcoref.model.pickle;

import ai.djl.util.Float16Utils;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import org.longcoref.model.pickle.Pickled.Name;
import org.longcoref.model.pickle.Pickled.Node;

/**
 * A run of numbers that lies outside the pickle, and of which tensors are views.
 *
 * @param type PyTorch's name for the kind of number, such as Float or BFloat16
 */
public record Storage(String key, String type, int length) {
  private static final Set<String> FLOATING = Set.of("Float", "Half", "BFloat16", "Double");

  /** Reads the reference ("storage", class, key, device, length). */
  static Storage of(Node reference) throws MalformedException {
    Node parts = Pickled.as(Node.class, reference.element(0));
    String name = Pickled.as(Name.class, parts.element(1)).dotted();
    String type = name.substring(name.lastIndexOf('.') + 1).replace("Storage", "");
    return new Storage(Pickled.as(String.class, parts.element(2)), type, size(parts.element(4)));
  }

  static int size(Object value) throws MalformedException {
    long size = Pickled.as(Long.class, value);
    if (size < 0 || size > Integer.MAX_VALUE - 8) {
      throw new MalformedException("a tensor has the size " + size);
    }
    return (int) size;
  }

  boolean isFloating() {
    return FLOATING.contains(type);
  }

  long byteCount() throws MalformedException {
    return (long) length * width();
  }

  private int width() throws MalformedException {
    return switch (type) {
      case "Byte", "Char", "Bool" -> 1;
      case "Half", "BFloat16", "Short" -> 2;
      case "Float", "Int" -> 4;
      case "Double", "Long" -> 8;
      default -> throw new MalformedException("it holds numbers of an unknown kind");
    };
  }

  float[] read(InputStream in) throws IOException {
    float[] values = new float[length];
    int width = width();
    ByteBuffer chunk = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    int done = 0;
    while (done < length) {
      int count = Math.min(length - done, chunk.capacity() / width);
      if (in.readNBytes(chunk.array(), 0, count * width) < count * width) {
        throw new EOFException("it ends too soon");
      }
      chunk.rewind();
      if (type.equals("Float")) {
        chunk.asFloatBuffer().get(values, done, count);
      } else {
        for (int at = 0; at < count; at++) {
          values[done + at] = next(chunk);
        }
      }
      done += count;
    }
    return values;
  }

  private float next(ByteBuffer chunk) {
    return switch (type) {
      case "Double" -> (float) chunk.getDouble();
      case "BFloat16" -> Float.intBitsToFloat(chunk.getShort() << 16);
      default -> Float16Utils.halfToFloat(chunk.getShort());
    };
  }
}
