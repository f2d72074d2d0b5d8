package org.longcoref.model.train;

import java.util.List;
import org.longcoref.BadInputException;

/**
 * How a model is trained. A run resumes only under the same recipe.
 *
 * @param layers of the encoder that are used; 0 for as many as the starting point has
 * @param window the widest attention window, in pieces; 0 for the starting point's
 * @param adaptedLayers how many of the top layers get adapters; 0 trains the heads alone
 * @param epochs with 0, only the thresholds are chosen
 * @param cache the one in the loop, as it is spelled
 * @param dropout inside the encoder
 * @param masking the share of pieces that are hidden from the encoder
 * @param noise the share of mentions that are filed under a wrong entity before the next is linked
 * @param imitation the weight of matching a teacher's word vectors, beside its answers
 * @param marks the types whose mentions the model gives; empty for all
 * @param devEvery epochs between scores on dev
 */
public record Recipe(
    int layers,
    int window,
    int adaptedLayers,
    int rank,
    int epochs,
    double rate,
    double adapterRate,
    String cache,
    double dropout,
    double masking,
    double noise,
    double imitation,
    int devEvery,
    long seed,
    List<String> marks) {
  public Recipe {
    require(rank >= 1 && devEvery >= 1, "--rank and --dev-every must be 1 or more.");
    require(
        epochs >= 0 && layers >= 0 && adaptedLayers >= 0,
        "--epochs, --layers and --adapted-layers cannot be negative.");
    require(window >= 0 && window % 2 == 0, "--window must be an even number of pieces.");
    require(
        rate > 0 && adapterRate >= 0 && imitation >= 0,
        "--rate must be above 0, and --adapter-rate and --imitation 0 or more.");
    for (double share : new double[] {dropout, masking, noise}) {
      require(
          share >= 0 && share < 1,
          "--dropout, --masking and --noise are shares, from 0 to below 1.");
    }
  }

  /** How many of a model's layers are left as they are. */
  int frozenLayers(int modelLayers) {
    return Math.max(0, modelLayers - adaptedLayers);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }
}
