package dev.optweave.profile.callgrind;

import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.TextLines;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Opens one file, or all the parts, threads and processes that a run wrote. */
public final class CallgrindFiles {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Pattern FIRST_LINE =
      Pattern.compile("(version|pid|part):\\s*\\d+|(creator|desc|cmd|positions|events?):.*");

  private CallgrindFiles() {}

  public static boolean recognises(Path path) {
    return !files(path).isEmpty();
  }

  /**
   * Reads a file, or a folder of them. With --separate-threads, callgrind leaves the file that it
   * was told to write empty: that one stands for those whose names it starts.
   */
  public static Profile read(Path path, Warnings warnings) {
    Profile.Builder profile = new Profile.Builder();
    Recording recording = null;
    for (Path file : files(path)) {
      try (Reader text =
          new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8)) {
        Recording its = new Dump(file, profile, warnings).read(new TextLines(text));
        recording = recording == null ? its : recording;
      } catch (IOException e) {
        throw new InputException(file + ": can't be read: " + e.getMessage(), e);
      }
    }
    if (recording == null) {
      throw new InputException(path + ": is no file of callgrind or cachegrind");
    }
    return profile.build(recording);
  }

  private static List<Path> files(Path path) {
    File file = path.toFile();
    if (file.isDirectory()) {
      return dumpsIn(file, Pattern.compile(".*"));
    } else if (file.isFile() && file.length() == 0) {
      Pattern ofRun = Pattern.compile(Pattern.quote(file.getName()) + "(\\.\\d+)?-\\d+");
      return dumpsIn(file.getAbsoluteFile().getParentFile(), ofRun);
    }
    return isDump(path) ? List.of(path) : List.of();
  }

  private static List<Path> dumpsIn(File folder, Pattern names) {
    File[] found = folder.listFiles((_, name) -> names.matcher(name).matches());
    return found == null
        ? List.of()
        : Arrays.stream(found).map(File::toPath).filter(CallgrindFiles::isDump).sorted().toList();
  }

  private static boolean isDump(Path path) {
    return MappedFile.head(path)
        .replace(BYTE_ORDER_MARK, "")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .filter(line -> !line.startsWith("#") || line.equals("# callgrind format"))
        .findFirst()
        .filter(line -> line.startsWith("#") || FIRST_LINE.matcher(line).matches())
        .isPresent();
  }
}
