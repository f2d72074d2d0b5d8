package org.longcoref.model.heads;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URL;
import java.util.List;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.torch.Script;

/** One kind of network: all that loading needs to know of it, given a config's {@code shape}. */
public interface Generation {
  /** What a config's {@code network} says. */
  String name();

  /** The part of an encoder that the model uses. */
  EncoderConfig encoder(JsonNode shape, EncoderConfig whole);

  /** The TorchScript of its heads. */
  List<URL> sources();

  Heads heads(JsonNode shape, Script script, Vocabulary vocabulary, EncoderConfig encoder);
}
