package org.longcoref.model.pickle;

import java.util.Optional;
import org.longcoref.model.pickle.Pickled.Node;

/** Which numbers of a storage make up a tensor. */
final class TensorView {
  private static final int MAX_DIMENSIONS = 8;

  final Storage storage;
  final int[] shape;
  final int count;
  private final int offset;
  private final int[] strides;

  /** Takes the arguments of PyTorch's _rebuild_tensor: storage, offset, shape, strides. */
  private TensorView(Node call) throws MalformedException {
    storage = Storage.of(Pickled.as(Node.class, call.element(0)));
    offset = Storage.size(call.element(1));
    shape = sizes(call.element(2));
    strides = sizes(call.element(3));
    if (shape.length != strides.length) {
      throw new MalformedException("a tensor's shape and strides disagree");
    }
    int product = 1;
    double last = offset;
    for (int axis = 0; axis < shape.length; axis++) {
      product = Storage.size((long) product * shape[axis]);
      last += (shape[axis] - 1.0) * strides[axis];
    }
    if (product > 0 && last >= storage.length()) {
      throw new MalformedException("a tensor reaches past the end of its storage");
    }
    count = product;
  }

  /** Empty if the value is not a tensor or a parameter. */
  static Optional<TensorView> of(Object value) throws MalformedException {
    Object tensor =
        value instanceof Node parameter
                && parameter.type.startsWith("torch._utils._rebuild_parameter")
            ? parameter.element(0)
            : value;
    return tensor instanceof Node call && call.type.startsWith("torch._utils._rebuild_tensor")
        ? Optional.of(new TensorView(call))
        : Optional.empty();
  }

  private static int[] sizes(Object tuple) throws MalformedException {
    Node node = Pickled.as(Node.class, tuple);
    if (node.elements.size() > MAX_DIMENSIONS) {
      throw new MalformedException("a tensor has more than " + MAX_DIMENSIONS + " dimensions");
    }
    int[] sizes = new int[node.elements.size()];
    for (int axis = 0; axis < sizes.length; axis++) {
      sizes[axis] = Storage.size(node.element(axis));
    }
    return sizes;
  }

  /** Whether the tensor is its storage, all of it and in order, as nearly all are. */
  boolean isWholeStorage() {
    long expected = 1;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      if (shape[axis] > 1 && strides[axis] != expected) {
        return false;
      }
      expected *= shape[axis];
    }
    return offset == 0 && count == storage.length();
  }

  /** Copies the tensor's numbers out in row-major order. */
  float[] gather(float[] stored) {
    float[] values = new float[count];
    for (int at = 0; at < count; at++) {
      int source = offset;
      int rest = at;
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        source += rest % shape[axis] * strides[axis];
        rest /= shape[axis];
      }
      values[at] = stored[source];
    }
    return values;
  }
}
