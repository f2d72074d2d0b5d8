package org.longcoref.model.folder;

import java.nio.file.Path;

/**
 * Where a model lies on this machine.
 *
 * @param folder holds {@link #CONFIG} and {@link #WEIGHTS}
 * @param encoder a Hugging Face folder, which holds {@link #CONFIG}, {@link #TOKENIZER} and {@link
 *     #ENCODER_WEIGHTS} or {@link #ENCODER_PICKLE}
 */
public record ModelFiles(Path folder, Path encoder) {
  public static final String CONFIG = "config.json";
  public static final String WEIGHTS = "weights.safetensors";
  public static final String TOKENIZER = "tokenizer.json";
  public static final String ENCODER_WEIGHTS = "model.safetensors";
  public static final String ENCODER_PICKLE = "pytorch_model.bin";

  /** The subfolder of a model that carries its own encoder. */
  public static final String OWN_ENCODER = "encoder";

  public ModelConfig config() {
    return ModelConfig.read(folder);
  }
}
