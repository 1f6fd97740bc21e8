package dev.optweave.weave.remarks;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that compilers give their records. They say where to look, never what a file is. */
final class RecordNames {
  private static final Pattern SUFFIX =
      Pattern.compile(
          "\\.(opt-record\\.json|opt\\.yaml|opt\\.ld\\.yaml(\\.thin\\.\\d+\\.yaml)?|optrpt|minfo|\\d+t\\.aprefetch|\\d+r\\.sms)(\\.gz)?$");
  private static final Pattern LINK =
      Pattern.compile("\\.(ltrans\\d+\\.|wpa\\.|opt\\.ld\\.yaml)|^ipo_out\\.");

  private RecordNames() {}

  /** The name without the suffix of a record file, or null if it has none. */
  static @Nullable String stem(String name) {
    Matcher suffix = SUFFIX.matcher(name);
    return suffix.find() ? name.substring(0, suffix.start()) : null;
  }

  static boolean isOfLink(String name) {
    return LINK.matcher(name).find();
  }

  /** The stems for k.c: compiled to k.o, to k.c.o as CMake does, or straight to a program. */
  static List<String> stemsOf(String source, String program) {
    String bare = withoutExtension(source);
    String extension = source.substring(bare.length());
    String prefix = (program.equals("a.out") ? "a" : program) + "-";
    return List.of(
        prefix + source,
        prefix + bare,
        withoutExtension(program) + "-" + source,
        source + extension,
        source,
        bare);
  }

  static String withoutExtension(String name) {
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  static String baseName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}
