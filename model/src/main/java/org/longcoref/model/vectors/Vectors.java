package org.longcoref.model.vectors;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URL;
import java.util.List;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.heads.Generation;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.Script;

/**
 * The network of the bundled models, and of those that {@code train} makes. It hands over vectors,
 * which plain Java links.
 */
public final class Vectors implements Generation {
  public static final String NAME = "vectors";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public EncoderConfig encoder(JsonNode shape, EncoderConfig whole) {
    return VectorShape.of(shape).cut(whole);
  }

  @Override
  public List<URL> sources() {
    return List.of(Script.source(Heads.class, "finder"), Script.source(Vectors.class, NAME));
  }

  @Override
  public Heads heads(JsonNode shape, Script script, Vocabulary vocabulary, EncoderConfig encoder) {
    return new VectorHeads(script, VectorShape.of(shape), vocabulary, encoder);
  }
}
