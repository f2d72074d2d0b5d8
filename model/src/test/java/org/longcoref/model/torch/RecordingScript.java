package org.longcoref.model.torch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URL;
import java.util.IdentityHashMap;
import java.util.List;

/** A script on the CPU that notes what it is asked, so that Python can ask the same elsewhere. */
public final class RecordingScript extends Script {
  private static final ObjectMapper JSON = new ObjectMapper();

  public final ObjectNode weights = JSON.createObjectNode();
  private final List<URL> sources;
  private final boolean idle;
  private final IdentityHashMap<Value, Integer> results = new IdentityHashMap<>();
  private ArrayNode calls = JSON.createArrayNode();

  /** If {@code idle}, it does nothing that gives no result, which is enough to record a loading. */
  public RecordingScript(List<URL> sources, boolean idle) {
    super("cpu", sources);
    this.idle = idle;
    this.sources = sources;
  }

  public byte[] archive() throws IOException {
    return ScriptArchive.of(sources);
  }

  /** The calls since this was last asked. An argument may be the result of one of them. */
  public ArrayNode takeCalls() {
    ArrayNode taken = calls;
    calls = JSON.createArrayNode();
    return taken;
  }

  @Override
  public void store(String name, Weights tensor) {
    if (idle) {
      return;
    }
    double sum = 0;
    double squares = 0;
    for (double value : tensor.values()) {
      sum += value;
      squares += value * value;
    }
    double mean = sum / tensor.values().length;
    weights
        .putObject(name)
        .put("mean", (float) mean)
        .put(
            "deviation",
            (float) Math.sqrt(Math.max(0, squares / tensor.values().length - mean * mean)))
        .set("shape", JSON.valueToTree(tensor.shape()));
    super.store(name, tensor);
  }

  @Override
  public void run(String method, Object... arguments) {
    if (idle) {
      note(method, arguments);
    } else {
      super.run(method, arguments);
    }
  }

  @Override
  public Value call(String method, Object... arguments) {
    Value result = super.call(method, arguments);
    if (!List.of("start", "allocate", "fill").contains(method)) {
      results.put(result, calls.size());
      note(method, arguments);
    }
    return result;
  }

  private void note(String method, Object[] arguments) {
    ArrayNode noted = calls.addObject().put("method", method).putArray("arguments");
    for (Object argument : arguments) {
      if (argument instanceof Value value) {
        noted.addObject().put("result", results.get(value));
      } else if (argument instanceof int[] || argument instanceof float[]) {
        noted
            .addObject()
            .set(argument instanceof int[] ? "int32" : "float32", JSON.valueToTree(argument));
      } else {
        noted.add(JSON.<JsonNode>valueToTree(argument));
      }
    }
  }
}
