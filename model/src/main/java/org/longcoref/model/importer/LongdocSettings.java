package org.longcoref.model.importer;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.model.longdoc.LongdocShape;

/** The "model" part of the configuration that fast-coref saves in a checkpoint. */
record LongdocSettings(Path file, JsonNode model) {
  /** Refuses the variants of the network that none of fast-coref's experiments uses. */
  void requireSupported() {
    if (!model.path("mention_params").isObject() || !model.path("memory").isObject()) {
      throw new BadInputException(
          file
              + " has no longdoc configuration. Name the model.pth that github.com/shtoshni/fast-coref saves.");
    }
    require("mention_params.ment_emb", "attn");
    require("mention_params.mlp_depth", "1");
    require("memory.mlp_depth", "1");
    require("memory.sim_func", "hadamard");
    require("memory.entity_rep", "wt_avg", "learned_avg");
  }

  boolean hasGate() {
    return at("memory.entity_rep").asText().equals("learned_avg");
  }

  boolean encoderWasTrained() {
    return at("doc_encoder.finetune").asBoolean(true);
  }

  /** The encoder with which training began. */
  String firstEncoder() {
    return at("doc_encoder.transformer.model_str").asText();
  }

  /** The candidates per word that it was meant to keep; 0 if it keeps them by their score. */
  double candidatesPerWord() {
    return at("mention_params.use_topk").asBoolean()
        ? at("mention_params.top_span_ratio").asDouble()
        : 0;
  }

  /** Empty if it was not told documents' genres. */
  List<String> genres() {
    List<String> genres = new ArrayList<>();
    if (at("metadata_params.use_genre_feature").asBoolean()) {
      at("metadata_params.genres").forEach(genre -> genres.add(genre.asText()));
    }
    return genres;
  }

  /** The genre to take all documents for; null if the network has no use for one. */
  @Nullable String genre(@Nullable String wanted) {
    if (genres().isEmpty()) {
      if (wanted != null) {
        throw new BadInputException(file + " was trained without genres. Leave out --genre.");
      }
      return null;
    }
    String genre = wanted != null ? wanted : at("metadata_params.default_genre").asText();
    if (!genres().contains(genre)) {
      throw new BadInputException(
          file
              + " has no genre \""
              + genre
              + "\". Give --genre one of: "
              + String.join(", ", genres())
              + ".");
    }
    return genre;
  }

  LongdocShape shape(int encoderWidth) {
    return new LongdocShape(
        size("doc_encoder.transformer.max_segment_len", 3),
        size("mention_params.max_span_width", 1),
        3 * encoderWidth + size("mention_params.emb_size", 1),
        size("memory.mlp_size", 1),
        at("doc_encoder.add_speaker_tokens").asBoolean()
            ? List.of(
                at("doc_encoder.speaker_start").asText(), at("doc_encoder.speaker_end").asText())
            : List.of());
  }

  int size(String setting, int least) {
    int size = at(setting).asInt();
    if (size < least || size > 1 << 16) {
      throw unsupported(setting, "a number from " + least + " to " + (1 << 16));
    }
    return size;
  }

  private void require(String setting, String... allowed) {
    if (!List.of(allowed).contains(at(setting).asText())) {
      throw unsupported(setting, String.join(" or ", allowed));
    }
  }

  private BadInputException unsupported(String setting, String allowed) {
    return new BadInputException(
        file
            + " has model."
            + setting
            + " = "
            + (at(setting).isMissingNode() ? "nothing" : at(setting))
            + ". Only a checkpoint with "
            + allowed
            + " there can be imported.");
  }

  private JsonNode at(String setting) {
    return model.at("/" + setting.replace('.', '/'));
  }
}
