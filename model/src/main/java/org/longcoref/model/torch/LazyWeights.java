package org.longcoref.model.torch;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file's tensors by name. Each is read anew whenever it is asked for, and none is kept. */
public final class LazyWeights<P> extends AbstractMap<String, Weights> {
  private final Map<String, P> places;
  private final Function<P, Weights> load;

  public LazyWeights(Map<String, P> places, Function<P, Weights> load) {
    this.places = Collections.unmodifiableMap(places);
    this.load = load;
  }

  @Override
  public @Nullable Weights get(@Nullable Object name) {
    P place = places.get(name);
    return place == null ? null : load.apply(place);
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return places.containsKey(name);
  }

  @Override
  public Set<String> keySet() {
    return places.keySet();
  }

  @Override
  public Set<Entry<String, Weights>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<String, Weights>> iterator() {
        return places.entrySet().stream()
            .map(entry -> Map.entry(entry.getKey(), load.apply(entry.getValue())))
            .iterator();
      }

      @Override
      public int size() {
        return places.size();
      }
    };
  }
}
