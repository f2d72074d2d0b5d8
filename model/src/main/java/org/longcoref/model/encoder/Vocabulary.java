package org.longcoref.model.encoder;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import org.longcoref.BadInputException;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.torch.Torch;

/** Splits words into the encoder's pieces. Any thread may call. */
public final class Vocabulary implements AutoCloseable {
  private static final int MAX_REMEMBERED = 1 << 17;

  private final HuggingFaceTokenizer tokenizer;
  private final Map<String, Integer> specials = new HashMap<>();
  private final Map<String, int[]> remembered = new ConcurrentHashMap<>();

  public Vocabulary(Path folder) {
    Torch.goOffline();
    Path file = folder.resolve(ModelFiles.TOKENIZER);
    try {
      ObjectNode json = ModelConfig.JSON.readValue(file.toFile(), ObjectNode.class);
      json.path("added_tokens")
          .forEach(token -> specials.put(token.path("content").asText(), token.path("id").asInt()));
      json.putArray("added_tokens"); // So that "</s>" in a document stays text.
      tokenizer =
          HuggingFaceTokenizer.newInstance(
              new ByteArrayInputStream(ModelConfig.JSON.writeValueAsBytes(json)),
              Map.of("addSpecialTokens", "false", "truncation", "false", "padding", "false"));
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be read. The encoder's folder needs it.", e);
    }
  }

  /** The pieces of a word, with its leading space if it has one. The array is shared. */
  public int[] piecesOf(String word) {
    int[] pieces = remembered.get(word);
    if (pieces == null) {
      if (remembered.size() > MAX_REMEMBERED) {
        remembered.clear();
      }
      pieces =
          Arrays.stream(tokenizer.encode(word.isEmpty() ? " " : word).getIds())
              .mapToInt(Math::toIntExact)
              .toArray();
      remembered.put(word, pieces);
    }
    return pieces;
  }

  /** The id of a special token, such as {@code <mask>}. */
  public OptionalInt special(String token) {
    Integer id = specials.get(token);
    return id == null ? OptionalInt.empty() : OptionalInt.of(id);
  }

  @Override
  public void close() {
    tokenizer.close();
  }
}
