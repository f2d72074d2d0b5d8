package org.longcoref.model.pickle;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.longcoref.model.pickle.Pickled.Blank;
import org.longcoref.model.pickle.Pickled.Name;
import org.longcoref.model.pickle.Pickled.Node;

/**
 * Reads pickles of protocols 2 to 5 as data.
 *
 * <p>A pickle is a program for a stack machine, and may call any function that it names. Here a
 * call only leaves a {@link Node} that describes it, so there is no list of safe classes to keep.
 * That is also why no library is used: Pyrolite builds the classes that it knows, and Spark brings
 * its own, older copy. The opcodes are named as in Python's pickletools.
 */
final class Unpickler {
  // Tensors lie outside the pickle, which for a large model is some 100 kB and 20,000 steps.
  static final int MAX_BYTES = 64 << 20;
  static final int MAX_STEPS = 2_000_000;

  private final InputStream in;
  private final List<Object> stack = new ArrayList<>();
  private final Deque<Integer> marks = new ArrayDeque<>();
  private final Map<Long, Object> memo = new HashMap<>();
  private final List<Node> references = new ArrayList<>();
  private long bytesRead;

  Unpickler(InputStream in) {
    this.in = in;
  }

  /** Reads the next pickle, and not a byte more. */
  Object read() throws IOException {
    memo.clear();
    for (int steps = 0; steps < MAX_STEPS; steps++) {
      int opcode = (int) unsigned(1);
      if (opcode == '.') { // STOP
        return pop();
      }
      step(opcode);
    }
    throw new MalformedException("its pickle has more than " + MAX_STEPS + " steps");
  }

  long bytesRead() {
    return bytesRead;
  }

  /** All that has been referred to outside the pickles so far. */
  List<Node> references() {
    return references;
  }

  private void step(int opcode) throws IOException {
    switch (opcode) {
      case 0x80 -> unsigned(1); // PROTO
      case 0x95 -> unsigned(8); // FRAME
      case '(' -> marks.push(stack.size()); // MARK
      case '0' -> pop(); // POP
      case '1' -> popToMark(); // POP_MARK
      case 'q' -> memo.put(unsigned(1), top()); // BINPUT
      case 'r' -> memo.put(unsigned(4), top()); // LONG_BINPUT
      case 0x94 -> memo.put((long) memo.size(), top()); // MEMOIZE
      case 'a' -> append(pop(1)); // APPEND
      case 'e', 0x90 -> append(popToMark()); // APPENDS, ADDITEMS
      case 's' -> setItems(pop(2)); // SETITEM
      case 'u' -> setItems(popToMark()); // SETITEMS
      case 'b' -> build(pop()); // BUILD
      default -> stack.add(value(opcode));
    }
  }

  private Object value(int opcode) throws IOException {
    return switch (opcode) {
      case 'N' -> Blank.NONE;
      case 0x88, 0x89 -> opcode == 0x88; // NEWTRUE, NEWFALSE
      case 'K' -> unsigned(1); // BININT1
      case 'M' -> unsigned(2); // BININT2
      case 'J' -> (long) (int) unsigned(4); // BININT
      case 0x8a -> integer(bytes(unsigned(1))); // LONG1
      case 'G' -> ByteBuffer.wrap(bytes(8)).getDouble(); // BINFLOAT
      case 0x8c, 'U' -> text(unsigned(1)); // SHORT_BINUNICODE, SHORT_BINSTRING
      case 'X', 'T' -> text(unsigned(4)); // BINUNICODE, BINSTRING
      case 'C' -> skip(unsigned(1)); // SHORT_BINBYTES
      case 'B', 0x8b -> skip(unsigned(4)); // BINBYTES, LONG4
      case 0x96 -> skip(unsigned(8)); // BYTEARRAY8
      case ']', ')', 0x8f -> new Node(Node.LIST, List.of()); // EMPTY_LIST, EMPTY_TUPLE, EMPTY_SET
      case 0x85, 0x86, 0x87 -> new Node(Node.LIST, pop(opcode - 0x84)); // TUPLE1 to TUPLE3
      case 't', 0x91 -> new Node(Node.LIST, popToMark()); // TUPLE, FROZENSET
      case '}' -> new Node(Node.DICT, List.of()); // EMPTY_DICT
      case 'h' -> recall(unsigned(1)); // BINGET
      case 'j' -> recall(unsigned(4)); // LONG_BINGET
      case 'c' -> new Name(line() + "." + line()); // GLOBAL
      case 0x93 -> name(pop(2)); // STACK_GLOBAL
      case 'R', 0x81 -> call(pop(2)); // REDUCE, NEWOBJ
      case 0x92 -> call(pop(3)); // NEWOBJ_EX
      case 'Q' -> reference(pop(1)); // BINPERSID
      default -> throw new MalformedException("its pickle has the unknown opcode " + opcode);
    };
  }

  private Node reference(List<Object> id) {
    Node reference = new Node(Node.REFERENCE, id);
    references.add(reference);
    return reference;
  }

  private static Name name(List<Object> parts) throws MalformedException {
    String module = Pickled.as(String.class, parts.get(0));
    String member = Pickled.as(String.class, parts.get(1));
    if (module.length() + member.length() > 256) {
      throw new MalformedException("its pickle has a class name of over 256 characters");
    }
    return new Name(module + "." + member);
  }

  private static Node call(List<Object> parts) throws MalformedException {
    List<Object> arguments = Pickled.as(Node.class, parts.get(1)).elements;
    // Arguments are copied, so one long list passed many times would fill the heap.
    return new Node(
        parts.get(0) instanceof Name name ? name.dotted() : "call",
        arguments.subList(0, Math.min(arguments.size(), 8)));
  }

  private void append(List<Object> elements) throws MalformedException {
    Pickled.as(Node.class, top()).elements.addAll(elements);
  }

  private void setItems(List<Object> keysAndValues) throws MalformedException {
    Node dict = Pickled.as(Node.class, top());
    for (int key = 0; key + 1 < keysAndValues.size(); key += 2) {
      dict.items.put(keysAndValues.get(key), keysAndValues.get(key + 1));
    }
  }

  private void build(Object state) throws MalformedException {
    Pickled.as(Node.class, top()).state = state;
  }

  private Object recall(long key) throws MalformedException {
    Object value = memo.get(key);
    if (value == null) {
      throw new MalformedException("its pickle refers to a value that it never stored");
    }
    return value;
  }

  private Object top() throws MalformedException {
    Object top = pop();
    stack.add(top);
    return top;
  }

  private Object pop() throws MalformedException {
    return pop(1).get(0);
  }

  private List<Object> popToMark() throws MalformedException {
    return pop(marks.isEmpty() ? -1 : stack.size() - marks.pop());
  }

  private List<Object> pop(int count) throws MalformedException {
    if (count < 0 || count > stack.size()) {
      throw new MalformedException("its pickle takes more from its stack than it put there");
    }
    List<Object> tail = stack.subList(stack.size() - count, stack.size());
    List<Object> popped = List.copyOf(tail);
    tail.clear();
    return popped;
  }

  private static Object integer(byte[] littleEndian) {
    byte[] bigEndian = new byte[littleEndian.length];
    for (int at = 0; at < bigEndian.length; at++) {
      bigEndian[at] = littleEndian[bigEndian.length - 1 - at];
    }
    BigInteger value = bigEndian.length == 0 ? BigInteger.ZERO : new BigInteger(bigEndian);
    return value.bitLength() < Long.SIZE ? (Object) value.longValue() : Blank.SKIPPED;
  }

  private Blank skip(long length) throws IOException {
    bytes(length);
    return Blank.SKIPPED;
  }

  private String text(long length) throws IOException {
    return new String(bytes(length), StandardCharsets.UTF_8);
  }

  private String line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (long next = unsigned(1); next != '\n'; next = unsigned(1)) {
      line.write((int) next);
    }
    return line.toString(StandardCharsets.UTF_8);
  }

  private long unsigned(int length) throws IOException {
    byte[] bytes = bytes(length);
    long value = 0;
    for (int at = length - 1; at >= 0; at--) {
      value = (value << 8) | (bytes[at] & 0xff);
    }
    return value;
  }

  private byte[] bytes(long length) throws IOException {
    if (length < 0 || length > MAX_BYTES - bytesRead) {
      throw new MalformedException("its pickle is longer than " + (MAX_BYTES >> 20) + " MiB");
    }
    byte[] bytes = in.readNBytes((int) length);
    if (bytes.length < length) {
      throw new EOFException("it ends too soon");
    }
    bytesRead += length;
    return bytes;
  }
}
