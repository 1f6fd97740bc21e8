package dev.optweave.profile.perf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.Cursor;
import dev.optweave.profile.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What perf notes beside the records: the machine, the command, event names and build ids. */
final class Features {
  static final int DIRECTORY = 24;
  private static final int BUILD_IDS = 2;
  private static final int HOST = 3;
  private static final int VERSION = 5;
  private static final int ARCHITECTURE = 6;
  private static final int CPU = 8;
  private static final int COMMAND = 11;
  private static final int EVENT_NAMES = 12;
  private static final int ID_BYTES = 20;
  private static final int HAS_ID_SIZE = 1 << 15;

  private final Events events;
  private final Map<Integer, String> texts = new HashMap<>();
  private final Map<String, String> buildIds = new HashMap<>();

  Features(Events events) {
    this.events = events;
  }

  /** The text in a field that is padded with zero bytes. */
  static String padded(Cursor in, long size) {
    byte[] bytes = in.bytes(size).toArray(JAVA_BYTE);
    int length = 0;
    while (length < bytes.length && bytes[length] != 0) {
      length++;
    }
    return new String(bytes, 0, length, UTF_8);
  }

  /** Reads 20 bytes, of which a build id takes the first few. */
  static String buildId(Cursor in, int size) {
    return HexFormat.of()
        .formatHex(in.bytes(ID_BYTES).toArray(JAVA_BYTE), 0, Math.min(size, ID_BYTES));
  }

  void read(int feature, Cursor in) {
    switch (feature) {
      case HOST, VERSION, ARCHITECTURE, CPU -> texts.put(feature, string(in));
      case COMMAND -> {
        List<String> words = new ArrayList<>();
        for (long left = in.u32(); left > 0; left--) {
          words.add(string(in));
        }
        texts.put(COMMAND, String.join(" ", words));
      }
      case EVENT_NAMES -> readEventNames(in);
      case BUILD_IDS -> {
        while (!in.atEnd()) {
          in.skip(4);
          int misc = in.u16();
          readBuildId(misc, in.split(in.u16() - Records.HEADER_BYTES));
        }
      }
      default -> {}
    }
  }

  void readBuildId(int misc, Cursor in) {
    in.skip(4); // The process.
    int size = (misc & HAS_ID_SIZE) != 0 ? in.at(in.offset() + ID_BYTES).u8() : ID_BYTES;
    String id = buildId(in, size);
    in.skip(4);
    buildIds.put(padded(in, in.remaining()), id);
  }

  @Nullable String buildIdOf(String path) {
    return buildIds.get(path);
  }

  Recording recording() {
    return new Recording(
        ("perf " + texts.getOrDefault(VERSION, "")).strip(),
        texts.get(HOST),
        texts.get(ARCHITECTURE),
        texts.get(CPU),
        texts.get(COMMAND));
  }

  private void readEventNames(Cursor in) {
    long count = in.u32();
    long attributeBytes = in.u32();
    for (int event = 0; event < count; event++) {
      in.skip(attributeBytes);
      long ids = in.u32();
      events.name(event, string(in));
      in.skip(ids * Long.BYTES);
    }
  }

  private static String string(Cursor in) {
    return padded(in, in.u32());
  }
}
