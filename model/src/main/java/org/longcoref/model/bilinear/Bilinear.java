package org.longcoref.model.bilinear;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URL;
import java.util.List;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.heads.Generation;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.Script;

/** The network of the first release's models, which can be used and not trained. */
public final class Bilinear implements Generation {
  public static final String NAME = "bilinear";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public EncoderConfig encoder(JsonNode shape, EncoderConfig whole) {
    return BilinearShape.of(shape).cut(whole);
  }

  @Override
  public List<URL> sources() {
    return List.of(Script.source(Heads.class, "finder"), Script.source(Bilinear.class, NAME));
  }

  @Override
  public Heads heads(JsonNode shape, Script script, Vocabulary vocabulary, EncoderConfig encoder) {
    return new BilinearHeads(script, BilinearShape.of(shape), vocabulary, encoder);
  }
}
