package org.longcoref.model.pickle;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.longcoref.BadInputException;
import org.longcoref.model.pickle.Pickled.Blank;
import org.longcoref.model.pickle.Pickled.Node;
import org.longcoref.model.torch.LazyWeights;
import org.longcoref.model.torch.Weights;

/**
 * Reads what torch.save wrote, in the zip format or the older one, as data. No class that the file
 * names is ever looked up or constructed.
 */
public final class Checkpoint {
  private Checkpoint() {}

  /**
   * The floating-point tensors of a state dict, by name; others, such as position ids, are left
   * out. This is a view of the file, which reads a tensor each time it is asked for.
   *
   * @param keys the way to the state dict; none if it is the whole checkpoint
   */
  public static Map<String, Weights> tensors(Path file, String... keys) {
    try {
      Archive archive = Archive.open(file);
      return new LazyWeights<>(
          views(under(archive.readPickle(), keys), Files.size(file)),
          view -> load(file, archive, view));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** The dicts, lists, texts and numbers under these keys. Anything else, or absent, is null. */
  public static JsonNode data(Path file, String... keys) {
    try {
      return PlainData.of(under(Archive.open(file).readPickle(), keys));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static Object under(Object root, String[] keys) {
    Object value = root;
    for (String key : keys) {
      value = value instanceof Node dict ? dict.items.getOrDefault(key, Blank.NONE) : Blank.NONE;
    }
    return value;
  }

  private static Map<String, TensorView> views(Object stateDict, long fileSize)
      throws MalformedException {
    if (!(stateDict instanceof Node dict) || !dict.isDict()) {
      throw new MalformedException("it has no dict of tensors where one belongs");
    }
    Map<String, TensorView> views = new LinkedHashMap<>();
    for (Map.Entry<Object, Object> item : dict.items.entrySet()) {
      Optional<TensorView> view = TensorView.of(item.getValue());
      if (view.isPresent() && view.get().storage.isFloating()) {
        // PyTorch does not compress, so no tensor can make us allocate much more than the file's
        // size.
        if (view.get().storage.byteCount() > fileSize || view.get().count > fileSize) {
          throw new MalformedException("it claims more numbers than it has bytes");
        }
        views.put(Pickled.as(String.class, item.getKey()), view.get());
      }
    }
    return views;
  }

  private static BadInputException unreadable(Path file, IOException cause) {
    return new BadInputException(
        cause instanceof FileSystemException
            ? file + " cannot be opened. Check that it is there and readable."
            : file
                + " is not a readable PyTorch checkpoint: "
                + cause.getMessage()
                + ". Download or copy it again.",
        cause);
  }

  private static Weights load(Path file, Archive archive, TensorView view) {
    try {
      float[] stored = archive.read(view.storage);
      return new Weights(view.shape, view.isWholeStorage() ? stored : view.gather(stored));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }
}
