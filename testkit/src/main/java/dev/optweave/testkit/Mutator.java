package dev.optweave.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Damages copies of one input, in the ways that suit bytes or text. A seed decides each copy. */
final class Mutator {
  private static final long[] EDGES = {
    0,
    1,
    -1,
    -2,
    0x7f,
    0x80,
    0x7fff,
    0xffff,
    1 << 24,
    1 << 30,
    Integer.MAX_VALUE,
    1L << 31,
    1L << 32,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final List<String> NUMBERS =
      List.of(
          ("0 1 -1 65536 99999999 2147483647 2147483648 -2147483648 4294967296 9223372036854775807"
                  + " -9223372036854775808 99999999999999999999999 0.5 1e308 1e-999 1e999999999"
                  + " NaN Infinity 0x null true [] {} \"\"")
              .split(" "));
  private static final String SIGNS = "{}[]()<>\"'\\/,:;=#%&!*+-. \t\r\n\0\u00ff";
  private static final Pattern NUMBER = Pattern.compile("\\d++");
  private static final Pattern WORD = Pattern.compile("\\w++");
  private static final Pattern LINE = Pattern.compile("(?m)^.*+\\n");
  private static final Pattern PIECE = Pattern.compile("(?s)\\w{1,12}+\\W{0,2}|.");

  /** Enough to overflow the stack of a reader that recurses, and to show one that is quadratic. */
  private static final int FLOOD_BYTES = 60_000;

  private final byte[] original;
  private final boolean isText;
  private final int[] nonZero;

  Mutator(byte[] original) {
    this.original = original;
    nonZero = IntStream.range(0, original.length).filter(at -> original[at] != 0).toArray();
    isText =
        IntStream.range(0, original.length).filter(at -> (original[at] & 0xff) < '\t').count() * 200
            <= original.length;
  }

  /** A copy with damage anywhere, which may be longer or shorter. */
  byte[] mutant(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] bytes = isText ? edited(random) : overwritten(random);
    return random.nextInt(10) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 1)) : bytes;
  }

  /** A copy of the same length, with damage in one part alone. */
  byte[] mutant(long seed, List<Fuzz.Part> parts) {
    SplittableRandom random = new SplittableRandom(seed);
    Fuzz.Part part = parts.get(random.nextInt(parts.size()));
    byte[] bytes = original.clone();
    for (int left = changes(random); left > 0; left--) {
      overwrite(bytes, part.offset() + random.nextInt(part.size()), part.end(), random);
    }
    return bytes;
  }

  /** Few changes get past a reader's first checks, and many reach what few would rarely hit. */
  private int changes(SplittableRandom random) {
    return 1 << random.nextInt(original.length > 8000 ? 6 : 3);
  }

  private byte[] overwritten(SplittableRandom random) {
    byte[] bytes = original.clone();
    for (int left = changes(random); left > 0; left--) {
      overwrite(bytes, place(random), bytes.length, random);
    }
    return bytes;
  }

  /** Headers are at the two ends of a file, and padding deserves few changes. */
  private int place(SplittableRandom random) {
    return switch (random.nextInt(6)) {
      case 0 -> random.nextInt(Math.min(original.length, 900));
      case 1 -> original.length - 1 - random.nextInt(Math.min(original.length, 2400));
      default ->
          Math.clamp(
              nonZero[random.nextInt(nonZero.length)] + random.nextLong(-3, 4),
              0,
              original.length - 1);
    };
  }

  private void overwrite(byte[] bytes, int at, int end, SplittableRandom random) {
    switch (random.nextInt(6)) {
      case 0 -> bytes[at] = (byte) random.nextInt();
      case 1 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
      case 2 -> bytes[at] += (byte) random.nextInt(-4, 5);
      case 3 -> {
        int from = place(random);
        int size = Math.min(1 << random.nextInt(6), Math.min(end - at, original.length - from));
        System.arraycopy(original, from, bytes, at, size);
      }
      default -> {
        int size = 1 << random.nextInt(4);
        int start = at + (random.nextBoolean() ? 0 : -at & (size - 1));
        long value = EDGES[random.nextInt(EDGES.length)];
        boolean isBigEndian = random.nextInt(3) == 0;
        for (int i = 0; i < size && start + i < end; i++) {
          bytes[start + i] = (byte) (value >> (8 * (isBigEndian ? size - 1 - i : i)));
        }
      }
    }
  }

  private byte[] edited(SplittableRandom random) {
    String text = new String(original, ISO_8859_1);
    for (int left = changes(random); left > 0; left--) {
      text = edit(text, random);
    }
    if (random.nextInt(12) == 0) {
      Fuzz.Part part = find(random.nextInt(3) == 0 ? LINE : PIECE, text, random);
      text = put(text, part, cut(text, part).repeat(FLOOD_BYTES / Math.max(1, part.size())));
    }
    return text.getBytes(ISO_8859_1);
  }

  private static String edit(String text, SplittableRandom random) {
    int choice = random.nextInt(9);
    Pattern kind = List.of(NUMBER, WORD, LINE).get(choice % 3);
    Fuzz.Part part = find(choice < 6 ? kind : PIECE, text, random);
    String sign = String.valueOf(SIGNS.charAt(random.nextInt(SIGNS.length())));
    return put(
        text,
        part,
        switch (choice) {
          case 0, 1 -> NUMBERS.get(random.nextInt(NUMBERS.size()));
          case 2, 6 -> "";
          case 3, 4 -> cut(text, find(kind, text, random));
          case 5 -> cut(text, find(kind, text, random)) + cut(text, part);
          case 7 -> sign;
          default -> cut(text, part) + sign;
        });
  }

  /** The next match from some place on, or else the first, or else nothing at that place. */
  private static Fuzz.Part find(Pattern pattern, String text, SplittableRandom random) {
    int from = random.nextInt(text.length() + 1);
    Matcher match = pattern.matcher(text);
    return match.find(from) || match.find(0)
        ? new Fuzz.Part(match.start(), match.end() - match.start())
        : new Fuzz.Part(from, 0);
  }

  private static String cut(String text, Fuzz.Part part) {
    return text.substring(part.offset(), part.end());
  }

  private static String put(String text, Fuzz.Part part, String instead) {
    return text.substring(0, part.offset()) + instead + text.substring(part.end());
  }
}
