package org.longcoref.annotate;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.longcoref.BadInputException;

/** How many rejected documents a run may have: a number, or a share of all that were read. */
public record ErrorLimit(String typed, BigDecimal most, boolean isShare) {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
  private static final Pattern FRACTION = Pattern.compile("0?\\.\\d+");
  private static final Pattern PERCENTAGE = Pattern.compile("(100|\\d{1,2}(\\.\\d+)?|\\.\\d+) ?%");

  public static ErrorLimit parse(String typed) {
    if (PERCENTAGE.matcher(typed).matches()) {
      return new ErrorLimit(
          typed, new BigDecimal(typed.replace("%", "").strip()).movePointLeft(2), true);
    }
    if (NUMBER.matcher(typed).matches() || FRACTION.matcher(typed).matches()) {
      return new ErrorLimit(typed, new BigDecimal(typed), typed.contains("."));
    }
    throw new BadInputException(
        "--max-errors "
            + typed
            + " is neither a number nor a share. Give one such as 100, 0.5% or 0.005.");
  }

  boolean isPassedBy(long rejected, long read) {
    return BigDecimal.valueOf(rejected)
            .compareTo(isShare ? most.multiply(BigDecimal.valueOf(read)) : most)
        > 0;
  }
}
