package org.longcoref.cache;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.longcoref.BadInputException;

/**
 * A cache's policy and size, written as in {@code dual:25+25}.
 *
 * @param size the slots of the cache, or of L in a dual one; words for distance; 0 for unbounded
 * @param globalSize the slots of G in a dual cache, else 0
 */
public record CacheSpec(Policy policy, int size, int globalSize) implements Serializable {
  public static final CacheSpec DEFAULT = new CacheSpec(Policy.DUAL, 25, 25);

  private static final Pattern SPELLING =
      Pattern.compile("([a-z-]+)(?::([0-9]{1,9})(?:\\+([0-9]{1,9}))?)?");

  /** The rule by which entities leave. */
  public enum Policy {
    DUAL("dual", 2),
    DUAL_LFIRST("dual-lfirst", 2),
    LRU("lru", 1),
    LFU("lfu", 1),
    DISTANCE("distance", 1),
    UNBOUNDED("unbounded", 0),
    OPTIMAL("optimal", 1);

    private final String spelling;
    private final int numbers;

    Policy(String spelling, int numbers) {
      this.spelling = spelling;
      this.numbers = numbers;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  public CacheSpec {
    boolean sized = size > 0 || globalSize > 0;
    if (size < 0
        || globalSize < 0
        || sized != (policy.numbers > 0)
        || (globalSize > 0 && policy.numbers < 2)) {
      throw new IllegalArgumentException(
          "No such cache: " + policy + ":" + size + "+" + globalSize);
    }
  }

  /** Reads the spelling of a cache that a model can run under. */
  public static CacheSpec parse(String spelling) {
    CacheSpec spec = parseForReplay(spelling);
    if (spec.policy == Policy.OPTIMAL) {
      throw spec.needsLabels();
    }
    return spec;
  }

  /** Reads the spelling of any cache, {@code optimal} too. */
  public static CacheSpec parseForReplay(String spelling) {
    Matcher parts = SPELLING.matcher(spelling.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw unknown(spelling);
    }
    int numbers = parts.group(2) == null ? 0 : parts.group(3) == null ? 1 : 2;
    Policy policy =
        Arrays.stream(Policy.values())
            .filter(known -> known.spelling.equals(parts.group(1)) && known.numbers == numbers)
            .findFirst()
            .orElseThrow(() -> unknown(spelling));
    int size = numbers > 0 ? Integer.parseInt(parts.group(2)) : 0;
    int globalSize = numbers > 1 ? Integer.parseInt(parts.group(3)) : 0;
    if (numbers > 0 && size + globalSize == 0) {
      throw new BadInputException(
          "The cache \"" + spelling + "\" holds nothing. Give it a size of 1 or more.");
    }
    return new CacheSpec(policy, size, globalSize);
  }

  /**
   * An empty cache for one document.
   *
   * @param onEviction told of each entity that leaves, or that is declined a place; such an entity
   *     may be touched again later
   */
  public <E extends Cacheable> EntityCache<E> create(Consumer<E> onEviction) {
    return switch (policy) {
      case DUAL -> new DualCache.GlobalFirst<>(size, globalSize, onEviction);
      case DUAL_LFIRST -> new DualCache.LocalFirst<>(size, globalSize, onEviction);
      case LRU -> new RankedCache<>(size, entity -> 0, onEviction);
      case LFU -> new LfuCache<>(size, onEviction);
      case DISTANCE -> new DistanceCache<>(size, onEviction);
      case UNBOUNDED -> new RankedCache<>(Integer.MAX_VALUE, entity -> 0, onEviction);
      case OPTIMAL -> throw needsLabels();
    };
  }

  /**
   * As {@link #create}, for a caller that knows the future, which {@code optimal} needs.
   *
   * @param nextUse when the entity just touched is next mentioned; {@code MAX_VALUE} for never
   */
  public <E extends Cacheable> EntityCache<E> createForReplay(
      ToIntFunction<E> nextUse, Consumer<E> onEviction) {
    return policy == Policy.OPTIMAL
        ? new RankedCache<>(size, entity -> -nextUse.applyAsInt(entity), onEviction)
        : create(onEviction);
  }

  @Override
  public String toString() {
    return switch (policy.numbers) {
      case 0 -> policy.spelling;
      case 1 -> policy.spelling + ":" + size;
      default -> policy.spelling + ":" + size + "+" + globalSize;
    };
  }

  private BadInputException needsLabels() {
    return new BadInputException(
        "The cache \"%s\" must know the mentions to come, so only simulate takes it. Try %s."
            .formatted(this, DEFAULT));
  }

  private static BadInputException unknown(String spelling) {
    return new BadInputException(
        "\""
            + spelling
            + "\" is not a cache. Write one like dual:25+25, dual-lfirst:25+25, lru:50, lfu:50,"
            + " distance:1500 or unbounded; simulate also takes optimal:50.");
  }
}
