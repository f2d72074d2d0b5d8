package org.longcoref.rewrite;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Finds code, addresses and markup, in which a pronoun is not one or must stay as it is. */
final class Literal {
  private static final List<Pattern> KINDS =
      List.of(
          // Fenced code, which an unclosed fence carries to the end.
          Pattern.compile("(?ms)^\\h*+(`{3,}+|~{3,}+)[^`\\r\\n]*+$.*?(?:^\\h*+\\1|\\z)"),
          // Inline code. Old books open a quotation with a grave accent, and close it with an
          // apostrophe.
          Pattern.compile("(?<![`\\w])(`{1,3}+)(?:(?![,.?!]'|'')[^`\\r\\n]){1,300}+\\1(?!\\w)"),
          Pattern.compile(
              "(?is)<(code|pre|script|style|kbd|samp)\\b.{0,20000}?</\\1>|<!--.{0,2000}?-->"),
          Pattern.compile(
              "</?[a-zA-Z][^<>\\r\\n]{0,1000}+>|]\\([^()\\r\\n]{1,1000}+\\)|\\{[{%][^{}\\r\\n]{1,300}+}|\\[\\[[^\\[\\]\\r\\n]{1,300}+]]"),
          // Paths, addresses, and names in a program.
          Pattern.compile(
              "(?<!\\S)(?=\\S{0,300}?(?:\\w[/\\\\@=]|[/\\\\@=#$]\\w|\\w\\.[a-z]|[a-z]_[a-z]|\\w\\())\\S++"),
          // A line of code that nothing sets off.
          Pattern.compile(
              "(?m)^(?=\\h*+(?:\\$ |>>> |//|/\\*)|.{0,200}?(?:\\w (?:[-+:=!]?=|=>) \\S|\\w\\(\\)|(?:\\{|\\w\\(.{0,200}\\)[;:])\\h*+$)).++"));

  private Literal() {}

  /** The offsets that lie in any. */
  static BitSet in(String text) {
    BitSet literal = new BitSet();
    KINDS.forEach(
        kind ->
            kind.matcher(text).results().forEach(found -> literal.set(found.start(), found.end())));
    return literal;
  }
}
