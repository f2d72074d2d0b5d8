package org.longcoref.model.longdoc;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URL;
import java.util.List;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.heads.Generation;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.Script;

/** The network of imported checkpoints. */
public final class Longdoc implements Generation {
  public static final String NAME = "longdoc";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public EncoderConfig encoder(JsonNode shape, EncoderConfig whole) {
    return whole;
  }

  @Override
  public List<URL> sources() {
    return List.of(Script.source(Longdoc.class, NAME));
  }

  @Override
  public Heads heads(JsonNode shape, Script script, Vocabulary vocabulary, EncoderConfig encoder) {
    return new LongdocHeads(script, LongdocShape.of(shape), vocabulary, encoder);
  }
}
