package dev.optweave.capture.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A compiler's family and major version. */
public record Toolchain(Family family, int major) {
  private static final int MOST_BANNER_BYTES = 1 << 16;
  private static final Pattern DRIVER =
      Pattern.compile(
          "(.*-)?(cc|c\\+\\+|gcc|g\\+\\+|gfortran|clang|clang\\+\\+|flang|flang-new"
              + "|icx|icpx|ifx|nvc|nvc\\+\\+|nvfortran)(-(mp-)?[0-9.]+)?(-posix|-win32|\\.real)?");
  // What comes before in parentheses is the packager's version.
  private static final Pattern VERSION =
      Pattern.compile("(?:\\) |version |nv\\S+ )(\\d{1,4})\\.\\d");

  /** Whether an executable's own name, with links followed, is that of a compiler driver. */
  public static boolean isDriverName(String name) {
    return DRIVER.matcher(name).matches();
  }

  /** The compiler that printed this for --version. */
  public static Optional<Toolchain> recognize(String banner) {
    for (Family family : Family.values()) {
      if (Pattern.compile(family.banner).matcher(banner).find()) {
        Matcher version = VERSION.matcher(banner);
        int major = version.find() ? Integer.parseInt(version.group(1)) : Integer.MAX_VALUE;
        return Optional.of(new Toolchain(family, major));
      }
    }
    return Optional.empty();
  }

  /** Runs a compiler, or a wrapper such as mpicxx, with --version. */
  public static Toolchain ask(ProcessBuilder compiler) {
    String name = String.join(" ", compiler.command());
    List<String> words = new ArrayList<>(compiler.command());
    words.add("--version");
    try {
      Process process = compiler.command(words).redirectErrorStream(true).start();
      process.getOutputStream().close();
      try (InputStream out = process.getInputStream()) {
        return recognize(new String(out.readNBytes(MOST_BANNER_BYTES), UTF_8))
            .orElseThrow(
                () ->
                    new InputException(
                        name + ": is none of gcc, clang, flang, icx, ifx and NVIDIA's compilers"));
      }
    } catch (IOException e) {
      throw new InputException(name + ": there is no such program, or it isn't executable", e);
    }
  }

  public boolean isIntel() {
    return family == Family.ICX || family == Family.IFX;
  }

  public boolean writesRecords() {
    return family != Family.GCC || major >= 9;
  }
}
