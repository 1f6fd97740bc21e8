package dev.optweave.core.names;

/** Shortens demangled names, which can run to a hundred thousand characters. */
public final class Names {
  private Names() {}

  /** The name in at most {@code max} chars, with an ellipsis for what is cut from its middle. */
  public static String elide(String name, int max) {
    if (name.length() <= max) {
      return name;
    }
    if (max <= 0) {
      return "";
    }
    int headEnd = max / 2;
    int tailStart = name.length() - (max - 1 - headEnd);
    if (headEnd > 0 && Character.isHighSurrogate(name.charAt(headEnd - 1))) {
      headEnd--;
    }
    if (tailStart < name.length() && Character.isLowSurrogate(name.charAt(tailStart))) {
      tailStart++;
    }
    return name.substring(0, headEnd) + '…' + name.substring(tailStart);
  }

  /**
   * The qualified name without return type, parameters and template arguments, such as {@code
   * ns::Foo<…>::bar}. What tells copies apart, such as {@code [clone .cold]}, stays.
   */
  public static String brief(String demangled) {
    return new BriefName(demangled).read();
  }
}
