package org.longcoref.annotate;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.Corpus;
import org.longcoref.corpus.Skipped;
import org.longcoref.input.InputOptions;
import org.longcoref.message.Secrets;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.run.Manifest;
import org.longcoref.tables.Table;

/**
 * What {@code annotate} was asked to do. The command's flags explain each part.
 *
 * @param application the id under which a cluster may start this same command again
 */
public record Request(
    List<String> inputs,
    Corpus corpus,
    InputOptions reading,
    String output,
    String modelLocation,
    ModelFiles model,
    ResolveOptions options,
    HardwareRequest hardware,
    @Nullable Long limit,
    @Nullable Long unitWords,
    boolean text,
    Mode mode,
    Tolerance tolerance,
    @Nullable String application) {
  /** What to do about a run that is in the folder. */
  public enum Mode {
    RESUME,
    UPDATE,
    OVERWRITE
  }

  private static final int LISTED_FILES = 1000;

  /** A cluster's later attempt must not overwrite what its earlier one finished. */
  Request given(Manifest earlier) {
    return mode == Mode.OVERWRITE
            && application != null
            && application.equals(earlier.work().application())
        ? new Request(
            inputs,
            corpus,
            reading,
            output,
            modelLocation,
            model,
            options,
            hardware,
            limit,
            unitWords,
            text,
            Mode.RESUME,
            tolerance,
            application)
        : this;
  }

  List<Table> tables() {
    return Arrays.stream(Table.values()).filter(table -> text || table != Table.DOCUMENTS).toList();
  }

  Manifest.Settings settings(@Nullable String chosenPrecision) {
    return new Manifest.Settings(
        options.cache().toString(),
        options.recall(),
        options.candidates(),
        hardware.device().name().toLowerCase(Locale.ROOT),
        hardware.precision().name().toLowerCase(Locale.ROOT),
        chosenPrecision,
        limit,
        text,
        options.cast().members().isEmpty() ? null : options.cast().checksum(),
        reading.settings(),
        reading.keptColumns(),
        reading.where());
  }

  Manifest.Model describeModel() {
    return new Manifest.Model(
        model.config().name(), Secrets.hide(modelLocation), ModelLocator.checksum(model));
  }

  Manifest.Inputs describeInputs(String digest) {
    return new Manifest.Inputs(
        inputs.stream().map(Secrets::hide).toList(),
        corpus.files().size(),
        corpus.files().stream().mapToLong(file -> file.size()).sum(),
        corpus.files().stream()
            .limit(LISTED_FILES)
            .map(file -> new Manifest.File(Secrets.hide(file.path()), file.size(), file.modified()))
            .toList(),
        corpus.fingerprint(),
        digest,
        corpus.skipped().stream()
            .collect(Collectors.groupingBy(Skipped::reason, TreeMap::new, Collectors.counting())),
        corpus.version());
  }
}
