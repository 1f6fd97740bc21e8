package dev.optweave.core.names;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Demangles through the programs of binutils and LLVM, under limits on memory and time. */
final class CxxFilt {
  private static final List<String> PROGRAMS =
      List.of("c++filt --no-recurse-limit --no-verbose --no-strip-underscore", "llvm-cxxfilt");
  private static final String LIMITS = "ulimit -c 0; ulimit -t 5; ulimit -v 524288; exec ";
  private static final int NOT_FOUND_STATUS = 127;
  private static final int MAX_NAME_LENGTH = 1 << 22;
  private static final int MAX_RUNS = 3;

  /** Names that were refused, and programs that are missing: neither is tried again. */
  private static final Set<String> HOPELESS = ConcurrentHashMap.newKeySet();

  private CxxFilt() {}

  /** The names of those symbols that one of the programs accepts. */
  static Map<String, String> demangle(Collection<String> symbols) {
    Map<String, String> names = new HashMap<>();
    List<String> left = new ArrayList<>(symbols);
    left.removeIf(symbol -> HOPELESS.contains(symbol) || !isOneWord(symbol));
    for (String program : PROGRAMS) {
      int done = 0;
      for (int run = 0;
          run < MAX_RUNS && done < left.size() && !HOPELESS.contains(program);
          run++) {
        // A run that stops early was stopped by the next symbol, which is passed over.
        done += run(program, List.copyOf(left.subList(done, left.size())), names) + 1;
      }
      left.removeIf(names::containsKey);
    }
    HOPELESS.addAll(left);
    return Collections.unmodifiableMap(names);
  }

  /** Returns how many of the symbols were answered. */
  private static int run(String program, List<String> symbols, Map<String, String> names) {
    int answered = 0;
    try {
      Process process =
          new ProcessBuilder("/bin/sh", "-c", LIMITS + program)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      Thread.ofPlatform().daemon().start(() -> feed(process, symbols));
      try (BufferedReader output = process.inputReader(UTF_8)) {
        StringBuilder name = new StringBuilder();
        int c;
        while (answered < symbols.size() && name.length() < MAX_NAME_LENGTH) {
          if ((c = output.read()) < 0) {
            if (process.onExit().join().exitValue() == NOT_FOUND_STATUS) {
              HOPELESS.add(program);
            }
            break;
          } else if (c != '\n') {
            name.append((char) c);
          } else {
            String symbol = symbols.get(answered++);
            if (!symbol.contentEquals(name)) {
              names.put(symbol, name.toString());
            }
            name.setLength(0);
          }
        }
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException _) {
      return answered;
    }
    return answered;
  }

  private static void feed(Process process, List<String> symbols) {
    try (Writer input = process.outputWriter(UTF_8)) {
      for (String symbol : symbols) {
        input.append(symbol).append('\n');
      }
    } catch (IOException _) {
      // The program has ended, which its reader sees too.
    }
  }

  /** The programs split their input at any other character. */
  private static boolean isOneWord(String symbol) {
    return symbol
        .chars()
        .allMatch(c -> c < 0x80 && (Character.isLetterOrDigit(c) || "_$.".indexOf(c) >= 0));
  }
}
