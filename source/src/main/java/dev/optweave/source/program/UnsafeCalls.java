package dev.optweave.source.program;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds calls of the C library's functions that write without being told how much room there is.
 */
final class UnsafeCalls {
  /** What glibc's headers and the compilers put around such a name. */
  private static final Pattern DISGUISE =
      Pattern.compile("(?:std::|__builtin_)?(?:__isoc\\d\\d_|__)?([a-z]+)(?:_chk)?(?:@.*)?");

  private UnsafeCalls() {}

  static List<Finding> in(Program program) {
    Calls calls = program.calls();
    List<Finding> found = new ArrayList<>();
    for (int target = 0; target < calls.targetCount(); target++) {
      Matcher disguised = DISGUISE.matcher(calls.targetName(target));
      // A program's own function of such a name is something else, unless it was linked in.
      boolean isLibrary =
          target >= program.functions().size() || program.basis() == Program.Basis.BINARY;
      if (isLibrary && disguised.matches() && danger(disguised.group(1)) instanceof String danger) {
        String name = disguised.group(1);
        for (int call : calls.to(target).filter(calls::isCertain).toArray()) {
          int caller = calls.caller(call);
          var place =
              new Finding.Place(program.functions().get(caller).file(), calls.line(call), "");
          found.add(
              new Finding(
                  Finding.Kind.UNSAFE_CALL, name, name + " " + danger, place, caller, List.of()));
        }
      }
    }
    return found;
  }

  private static @Nullable String danger(String name) {
    String overflows = "can write past the end of its buffer; use ";
    return switch (name) {
      case "gets" -> overflows + "fgets";
      case "getwd" -> overflows + "getcwd";
      case "sprintf" -> overflows + "snprintf";
      case "vsprintf" -> overflows + "vsnprintf";
      case "strcpy", "stpcpy" -> overflows + "strlcpy or snprintf";
      case "strcat" -> overflows + "strlcat or snprintf";
      case "wcscpy", "wcpcpy" -> overflows + "wcslcpy or swprintf";
      case "wcscat" -> overflows + "wcslcat or swprintf";
      case "scanf", "fscanf", "sscanf", "vscanf", "vfscanf", "vsscanf" -> scans("strtol or strtod");
      case "wscanf", "fwscanf", "swscanf", "vwscanf", "vfwscanf", "vswscanf" ->
          scans("wcstol or wcstod");
      default -> null;
    };
  }

  private static String scans(String instead) {
    return "overflows on a string without a width, and on a number out of range; give widths, and use "
        + instead;
  }
}
