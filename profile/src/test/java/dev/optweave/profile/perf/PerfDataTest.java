package dev.optweave.profile.perf;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.optweave.core.ThreadState;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.testkit.Fuzz;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Builds recordings in pipe mode, as perf_event_open(2) lays their records out. */
class PerfDataTest {
  private static final long PID = 7L << 32 | 7;
  private static final int BASIC = Attribute.IP | Attribute.TID | Attribute.TIME | Attribute.PERIOD;

  private final Warnings warnings = new Warnings();

  @Property(seed = "1", tries = 60)
  void aSampleLiesInWhatWasMappedAtItsTimeWhateverTheOrderOfStorage(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    List<byte[]> records = new ArrayList<>();
    List<String> wanted = new ArrayList<>();
    String[] pages = new String[16];
    Arrays.fill(pages, "unmapped");
    for (int time = 1; time < 60; time++) {
      int page = random.nextInt(pages.length);
      if (random.nextInt(3) == 0) {
        int count = 1 + random.nextInt(pages.length - page);
        records.add(mapping(page << 12, count << 12, (char) ('A' + time), time));
        for (int i = 0; i < count; i++) {
          pages[page + i] = "/" + (char) ('A' + time) + "+" + (i << 12);
        }
      } else {
        records.add(record(9, 2, page << 12, PID, time, time));
        wanted.add(time + " " + pages[page]);
      }
    }
    Collections.shuffle(records, random);
    assertThat(places(read(file(BASIC, records)))).containsExactlyInAnyOrderElementsOf(wanted);
  }

  @Test
  void aGroupsMembersCountForTheRiseOfTheirTotals() throws IOException {
    int type = Attribute.IDENTIFIER | Attribute.IP | Attribute.READ;
    Profile profile =
        read(
            join(
                header(),
                attribute(0, type, 11),
                attribute(1, type, 12),
                record(9, 2, 11, 0x10, 2, 100, 11, 40, 12),
                record(9, 2, 11, 0x10, 2, 250, 11, 40, 12),
                record(9, 2, 11, 0x10, 2, 260, 11, 45, 12),
                record(9, 2, 99, 0x10, 0)));
    assertThat(
            IntStream.range(0, profile.size())
                .mapToObj(
                    i -> profile.events().get(profile.event(i)).name() + " " + profile.weight(i)))
        .containsExactly(
            "cycles 100", "instructions 40", "cycles 150", "cycles 10", "instructions 5");
    assertThat(warnings.list()).singleElement().asString().contains("skipped 1 samples");
  }

  @Property(seed = "2", tries = 20)
  void recordsMayStraddleCompressedPayloads(@ForAll long seed) throws IOException {
    byte[] packed = Zstd.compress(join(samples(50_000).toArray(byte[][]::new)));
    Random random = new Random(seed);
    List<byte[]> payloads = new ArrayList<>();
    for (int at = 0, end; at < packed.length; at = end) {
      end = Math.min(packed.length, at + 1 + random.nextInt(60_000));
      payloads.add(join(words(81 | (8L + end - at) << 48), Arrays.copyOfRange(packed, at, end)));
    }
    assertThat(read(file(BASIC, payloads)).size()).isEqualTo(50_000);
  }

  @Test
  void aCutOffRecordingGivesItsWholeSamplesAndLossesAreReported() throws IOException {
    byte[] bytes =
        join(file(BASIC, List.of(record(2, 0, 1, 33))), join(samples(10).toArray(byte[][]::new)));
    Profile profile = read(Arrays.copyOf(bytes, bytes.length - 3));
    assertThat(profile.size()).isEqualTo(9);
    assertThat(profile.losses().overflowed()).isEqualTo(33);
    assertThat(warnings.list())
        .anyMatch(it -> it.contains("ends inside a record"))
        .anyMatch(it -> it.contains("lost 33"));
  }

  @Test
  void aBigEndianRecordingIsRefusedByName() {
    assertThatThrownBy(() -> read("2ELIFREP........".getBytes(US_ASCII)))
        .hasMessageContaining("big-endian");
  }

  @Test
  void damageGivesAProfileOrARefusal() {
    List<byte[]> records = new ArrayList<>(samples(5));
    records.addFirst(mapping(0, 4096, 'a', 0));
    Fuzz.Reader<byte[]> reader =
        bytes -> assertThat(read(bytes).size()).isLessThanOrEqualTo(bytes.length / 8);
    assertThat(Fuzz.rounds(300).bytes(file(BASIC, records), reader)).isPositive();
  }

  private Profile read(byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile("test", "perf.data"), bytes);
    try {
      return PerfData.read(file, (_, _, _) -> ThreadState.Step.UNKNOWN, warnings);
    } finally {
      Files.delete(file);
    }
  }

  private static List<String> places(Profile profile) {
    Frames frames = profile.frames();
    List<String> places = new ArrayList<>();
    for (int i = 0; i < profile.size(); i++) {
      int frame = profile.stacks().frame(profile.stack(i));
      int file = frames.file(frame);
      places.add(
          profile.weight(i)
              + " "
              + (file < 0
                  ? "unmapped"
                  : frames.files().get(file).path() + "+" + frames.value(frame)));
    }
    return places;
  }

  private static List<byte[]> samples(int count) {
    return LongStream.range(0, count).mapToObj(i -> record(9, 2, i * 31, PID, i, 1)).toList();
  }

  private static byte[] file(int sampleType, List<byte[]> records) {
    return join(header(), attribute(0, sampleType, 11), join(records.toArray(byte[][]::new)));
  }

  private static byte[] header() {
    return join("PERFILE2".getBytes(US_ASCII), words(16));
  }

  /** A hardware event that reads its group with ids, and whose records all have trailers. */
  private static byte[] attribute(long config, int sampleType, long id) {
    return record(64, 0, 48L << 32, config, 1, sampleType, 0b1100, 1 << 18, id);
  }

  private static byte[] mapping(long start, long size, char name, long time) {
    return record(1, 2, PID, start, size, 0, (long) name << 8 | '/', PID, time);
  }

  private static byte[] record(int type, long misc, long... body) {
    return join(words(type | misc << 32 | (8L + 8L * body.length) << 48), words(body));
  }

  private static byte[] words(long... values) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(values);
    return bytes.array();
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
