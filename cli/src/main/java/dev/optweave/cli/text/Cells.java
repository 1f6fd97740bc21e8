package dev.optweave.cli.text;

import dev.optweave.core.names.Names;
import org.jspecify.annotations.Nullable;

/** The short forms that tables use. JSON and CSV have the whole values. */
public final class Cells {
  private static final int LONG_NAME = 60;

  private Cells() {}

  /** A long name says more without its arguments than without its middle. */
  public static String name(String demangled) {
    return demangled.length() > LONG_NAME ? Names.brief(demangled).replace("…", "...") : demangled;
  }

  public static String place(@Nullable String file, @Nullable Integer line) {
    if (file == null) {
      return "unknown";
    }
    return file.substring(file.lastIndexOf('/') + 1) + (line == null ? "" : ":" + line);
  }

  /** As the commands take it. */
  public static String address(String address, @Nullable String section) {
    return section == null ? address : section + "+" + address;
  }

  /** The member's name out of "libx.a(member.o)", and nothing for any other module. */
  public static String member(String module) {
    int open = module.indexOf('(');
    return open >= 0 && module.endsWith(")") ? module.substring(open + 1, module.length() - 1) : "";
  }
}
