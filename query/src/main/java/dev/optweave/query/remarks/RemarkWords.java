package dev.optweave.query.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.core.names.Demangler;
import dev.optweave.core.names.Names;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.remarks.Placed;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A remark's names and text, as people read them. */
public final class RemarkWords {
  private static final Pattern MANGLED =
      Pattern.compile("(?<![\\w$])(_Z[\\w$.…]++|_Q[MPF]\\w++|__\\w+?_MOD_\\w++)");

  private static final Pattern BINDINGS =
      Pattern.compile(" \\[with (?:\\[\\d*+\\]|[^\\]]){0,1000}+\\]");

  private RemarkWords() {}

  /** The compiler's text, with brief names in place of mangled ones and of gcc's signatures. */
  public static String readable(String whole, @Nullable String callee) {
    String text =
        callee == null || !callee.contains("(")
            ? whole
            : BINDINGS
                .matcher(
                    whole.replace(callee, Names.brief(BINDINGS.matcher(callee).replaceAll(""))))
                .replaceAll("");
    return !text.contains("_")
        ? text
        : MANGLED
            .matcher(text)
            .replaceAll(
                name -> Matcher.quoteReplacement(Names.brief(Demangler.demangle(name.group()))));
  }

  public static @Nullable String function(CodeModule code, Placed placed) {
    if (placed.function() instanceof Function function) {
      return code.names().all().get(function.index());
    }
    return placed.remark().symbol() instanceof String symbol ? Demangler.demangle(symbol) : null;
  }

  public static @Nullable String symbol(Placed placed) {
    return placed.function() instanceof Function function
        ? function.symbol()
        : placed.remark().symbol();
  }

  /** As the debug information has it, or else as the record does. */
  public static @Nullable String file(CodeModule code, Placed placed) {
    return placed.position().file() >= 0
        ? code.sources().name(placed.position().file())
        : placed.remark().file();
  }

  public static @Nullable String plainCause(Remark remark) {
    return remark.cause() instanceof Cause cause && cause != Cause.OTHER
        ? cause.plainWords()
        : null;
  }

  static String searchable(CodeModule code, Placed placed) {
    return String.join(
        " ",
        placed.remark().text(),
        Objects.toString(file(code, placed), ""),
        Objects.toString(plainCause(placed.remark()), ""));
  }
}
