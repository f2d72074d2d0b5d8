package org.longcoref.model.torch;

import ai.djl.util.Float16Utils;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import org.longcoref.BadInputException;

/**
 * Reads and writes safetensors files. DJL's reader takes a whole file at once, stops at 2 GiB, and
 * aborts the JVM on bf16.
 */
public final class SafeTensors {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_HEADER = 100_000_000;
  private static final float LARGEST_HALF = 65504;
  private static final int CHUNK = 1 << 20;
  private static final Map<String, Integer> BYTES =
      Map.of("F32", 4, "F16", 2, "BF16", 2, "I64", 8, "I32", 4);

  private SafeTensors() {}

  /** A view of the file, which reads a tensor each time it is asked for. */
  public static Map<String, Weights> read(Path file) {
    try (FileChannel channel = FileChannel.open(file)) {
      long length = readAt(channel, 0, buffer(8)).getLong();
      if (length < 2 || length > Math.min(MAX_HEADER, channel.size())) {
        throw new EOFException("it has no header");
      }
      Map<String, JsonNode> index = new LinkedHashMap<>();
      JSON.readTree(readAt(channel, 8, buffer((int) length)).array())
          .fields()
          .forEachRemaining(field -> index.put(field.getKey(), field.getValue()));
      index.remove("__metadata__");
      return new LazyWeights<>(index, entry -> load(file, 8 + length, entry));
    } catch (IOException e) {
      throw damaged(file, e);
    }
  }

  public static void write(Path file, Map<String, Weights> tensors) {
    write(file, tensors, "F32");
  }

  public static void writeHalf(Path file, Map<String, Weights> tensors) {
    write(file, tensors, "F16");
  }

  private static void write(Path file, Map<String, Weights> tensors, String type) {
    int bytes = type.equals("F32") ? 4 : 2;
    ObjectNode header = JSON.createObjectNode();
    long end = 0;
    for (Map.Entry<String, Weights> tensor : tensors.entrySet()) {
      Weights weights = tensor.getValue();
      ObjectNode entry = header.putObject(tensor.getKey()).put("dtype", type);
      entry.set("shape", JSON.valueToTree(weights.shape()));
      long begin = end;
      end += (long) bytes * weights.values().length;
      entry.putArray("data_offsets").add(begin).add(end);
    }
    byte[] json = header.toString().getBytes(StandardCharsets.UTF_8);
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE,
            StandardOpenOption.TRUNCATE_EXISTING)) {
      ByteBuffer buffer = buffer(Math.max(CHUNK, 8 + json.length)).putLong(json.length).put(json);
      for (Weights weights : tensors.values()) {
        for (float value : weights.values()) {
          if (buffer.remaining() < bytes) {
            drain(buffer, channel);
          }
          if (bytes == 4) {
            buffer.putFloat(value);
          } else {
            buffer.putShort(half(value));
          }
        }
      }
      drain(buffer, channel);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** DJL would make it infinite in silence. */
  private static short half(float value) {
    if (!(Math.abs(value) <= LARGEST_HALF)) {
      throw new IllegalArgumentException(value + " does not fit half precision");
    }
    return Float16Utils.floatToHalf(value);
  }

  private static Weights load(Path file, long data, JsonNode entry) {
    String type = entry.path("dtype").asText();
    Integer bytes = BYTES.get(type);
    if (bytes == null) {
      throw new BadInputException(
          file + " holds " + type + " tensors. Save it in fp32, fp16 or bf16.");
    }
    Weights weights = Weights.zeros(JSON.convertValue(entry.path("shape"), int[].class));
    float[] values = weights.values();
    long begin = data + entry.path("data_offsets").path(0).asLong();
    ByteBuffer buffer = buffer((int) Math.min(CHUNK, (long) bytes * values.length));
    try (FileChannel channel = FileChannel.open(file)) {
      for (int at = 0; at < values.length; at += CHUNK / bytes) {
        int count = Math.min(CHUNK / bytes, values.length - at);
        decode(
            type,
            readAt(channel, begin + (long) at * bytes, buffer.clear().limit(count * bytes)),
            values,
            at,
            count);
      }
    } catch (IOException e) {
      throw damaged(file, e);
    }
    return weights;
  }

  private static void decode(String type, ByteBuffer buffer, float[] values, int from, int count) {
    if (type.equals("F32")) {
      buffer.asFloatBuffer().get(values, from, count);
      return;
    }
    for (int at = from; at < from + count; at++) {
      values[at] =
          switch (type) {
            case "F16" -> Float16Utils.halfToFloat(buffer.getShort());
            case "BF16" -> Float.intBitsToFloat(buffer.getShort() << 16);
            case "I32" -> (float) buffer.getInt();
            default -> (float) buffer.getLong();
          };
    }
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer readAt(FileChannel channel, long position, ByteBuffer buffer)
      throws IOException {
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, position + buffer.position()) < 0) {
        throw new EOFException("it ends early");
      }
    }
    return buffer.flip();
  }

  private static void drain(ByteBuffer buffer, FileChannel channel) throws IOException {
    for (buffer.flip(); buffer.hasRemaining(); ) {
      channel.write(buffer);
    }
    buffer.clear();
  }

  private static BadInputException damaged(Path file, IOException cause) {
    return new BadInputException(
        file + " cannot be read as safetensors (" + cause.getMessage() + "). Get the file again.",
        cause);
  }
}
