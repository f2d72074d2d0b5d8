package org.longcoref.model.importer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.model.KnownAnswer;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.folder.NewFolder;
import org.longcoref.model.hub.Checksums;
import org.longcoref.model.longdoc.Longdoc;
import org.longcoref.model.pickle.Checkpoint;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Torch;

/**
 * Turns a checkpoint of github.com/shtoshni/fast-coref into a model folder.
 *
 * @param checkpoint model.pth, or its folder
 * @param encoder a hub id or a folder; null for the one beside the checkpoint
 * @param genre what a checkpoint that knows genres takes every document for; null for its default
 */
public record LongdocImport(Path checkpoint, @Nullable String encoder, @Nullable String genre) {
  private static final String CHECKPOINT = "model.pth";
  private static final String ENCODER_FOLDER = "doc_encoder";

  /** Writes the model and tries it. After a failure, the folder is as it was. */
  public void into(Path output, PrintWriter messages) {
    Path file = Files.isDirectory(checkpoint) ? checkpoint.resolve(CHECKPOINT) : checkpoint;
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          "There is no " + file + ". Name the folder that holds a longdoc " + CHECKPOINT + ".");
    }
    LongdocSettings settings =
        new LongdocSettings(file, Checkpoint.data(file, "config").path("model"));
    settings.requireSupported();
    String chosenGenre = settings.genre(genre);
    NewFolder.fill(
        output,
        draft ->
            write(
                settings,
                chosenGenre,
                String.valueOf(output.toAbsolutePath().normalize().getFileName()),
                draft,
                messages));
    if (chosenGenre != null) {
      messages.println(
          "Every document will be taken for the genre "
              + chosenGenre
              + ". --genre chooses from: "
              + String.join(", ", settings.genres())
              + ".");
    }
    if (settings.candidatesPerWord() > 0) {
      messages.println(
          "It was trained to be run with --candidates " + settings.candidatesPerWord() + ".");
    }
  }

  private void write(
      LongdocSettings settings,
      @Nullable String chosenGenre,
      String name,
      Path output,
      PrintWriter messages)
      throws IOException {
    Encoders.Located located = Encoders.locate(encoderFor(settings, messages), messages);
    int encoderWidth = EncoderConfig.read(located.folder()).width();
    Path weights = output.resolve(ModelFiles.WEIGHTS);
    SafeTensors.write(
        weights,
        LongdocWeights.convert(
            Checkpoint.tensors(settings.file(), "model"), settings, encoderWidth, chosenGenre));

    ObjectNode provenance = ModelConfig.JSON.createObjectNode();
    provenance.put("checkpoint_sha256", Checksums.sha256(settings.file()));
    provenance.set("checkpoint_settings", settings.model());
    if (chosenGenre != null) {
      provenance.put("genre", chosenGenre);
    }
    provenance.put("platform", Torch.version());
    provenance.put(ModelLocator.WEIGHTS_SHA256, Checksums.sha256(weights));
    ModelConfig config =
        new ModelConfig(
            ModelConfig.FORMAT_VERSION,
            name,
            "Imported from a longdoc checkpoint.",
            located.base(),
            false,
            Longdoc.NAME,
            ModelConfig.JSON.valueToTree(settings.shape(encoderWidth)),
            provenance);
    config.write(output);
    provenance.set(
        KnownAnswer.FIELD, KnownAnswer.of(new ModelFiles(output, located.folder())).toJson());
    if (located.base() == null) {
      provenance.set(
          ModelLocator.ENCODER_SHA256,
          ModelLocator.encoderChecksums(Encoders.copyInto(located.folder(), output)));
    }
    config.write(output);
  }

  private String encoderFor(LongdocSettings settings, PrintWriter messages) {
    Path beside = settings.file().toAbsolutePath().resolveSibling(ENCODER_FOLDER);
    if (encoder != null) {
      if (settings.encoderWasTrained() && encoder.equals(settings.firstEncoder())) {
        messages.println(
            "Warning: training began with "
                + encoder
                + " and changed it. The heads need the changed encoder.");
      }
      return encoder;
    }
    if (Files.isDirectory(beside)) {
      return beside.toString();
    }
    if (settings.encoderWasTrained()) {
      throw new BadInputException(
          settings.file()
              + " was trained together with its encoder, but has no "
              + ENCODER_FOLDER
              + "/ beside it. Name that encoder with --encoder, such as shtoshni/longformer_coreference_joint for the joint checkpoint.");
    }
    return settings.firstEncoder();
  }
}
