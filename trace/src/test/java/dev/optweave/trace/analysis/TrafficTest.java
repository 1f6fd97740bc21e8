package dev.optweave.trace.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.trace.Problem;
import dev.optweave.trace.Script;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TrafficTest {
  @Property(seed = "1", tries = 200)
  void receivesGetTheMessagesOfTheOrderInWhichTheyWerePosted(@ForAll long seed) {
    Random random = new Random(seed);
    Script script = Script.ofRanks(2);
    List<Integer> messages = new ArrayList<>(IntStream.range(0, 30).boxed().toList());
    int[] channels = random.ints(30, 0, 4).toArray();
    // The size tells which message it is, and plays no part in matching.
    for (int it : messages) {
      script.on(0, sink -> sink.send(it, 1, channels[it] / 2, channels[it] % 2, it, -1));
      script.on(1, sink -> sink.posted(it, it));
    }
    Collections.shuffle(messages, random);
    for (int it : messages) {
      script.on(1, sink -> sink.receive(100, 0, channels[it] / 2, channels[it] % 2, it, it));
    }
    Trace trace = Trace.read(script);
    Messages matched = new Messages(trace);

    for (int row = 0; row < 30; row++) {
      assertThat(matched.sendOf(1, row)).isEqualTo(EventId.of(0, messages.get(row)));
      assertThat(matched.receiveOf(0, messages.get(row))).isEqualTo(EventId.of(1, row));
    }
  }

  @Test
  void messagesWithoutAPartnerAreCountedByTheirCause() {
    Script script = Script.ofRanks(3);
    script.on(0, sink -> sink.send(1, 1, 0, 1, 8, -1));
    script.on(0, sink -> sink.send(2, 2, 0, 1, 8, -1));
    script.on(0, sink -> sink.send(9, 1, 0, 3, 8, -1));
    script.on(1, sink -> sink.receive(5, 0, 0, 2, 8, -1));
    script.on(1, sink -> sink.receive(6, 0, 0, 3, 8, -1));

    assertThat(new Analysis(Trace.read(script)).problems())
        .isEqualTo(
            Map.of(
                Problem.UNMATCHED_SEND,
                1L,
                Problem.UNMATCHED_RECEIVE,
                1L,
                Problem.UNTRACED_PEER,
                1L,
                Problem.BACKWARD_MESSAGE,
                1L));
  }

  @Test
  void aRequestWithAReplyIsARoundTripAndAnExchangeIsNot() {
    Script script = Script.ofRanks(4);
    for (long round = 0; round < 300; round += 100) {
      long t = round;
      script.on(0, sink -> sink.send(t, 1, 0, 0, 8, -1));
      script.on(1, sink -> sink.receive(t + 10, 0, 0, 0, 8, -1));
      script.on(1, sink -> sink.send(t + 15, 0, 0, 0, 4, -1));
      script.on(0, sink -> sink.receive(t + 40, 1, 0, 0, 4, -1));
      for (int rank : List.of(2, 3)) {
        script.on(rank, sink -> sink.send(t + rank, 5 - rank, 0, 0, 1, -1));
        script.on(rank, sink -> sink.receive(t + rank + 10, 5 - rank, 0, 0, 1, -1));
      }
    }
    List<Traffic> traffic = traffic(Trace.read(script));

    assertThat(traffic)
        .map(
            it ->
                "%d>%d %d bytes, %.0f ns, %d"
                    .formatted(
                        it.from(),
                        it.to(),
                        it.bytes(),
                        it.latencies().meanNanos(),
                        it.roundTrips().count()))
        .containsExactly(
            "0>1 24 bytes, 10 ns, 3",
            "1>0 12 bytes, 25 ns, 0",
            "2>3 3 bytes, 11 ns, 0",
            "3>2 3 bytes, 9 ns, 0");
    assertThat(traffic.getFirst().roundTrips().meanNanos()).isEqualTo(40);
  }

  @Property(seed = "2", tries = 100)
  void ringsOfRanksThatFitOnHostsAreBroughtTogether(@ForAll long seed) {
    Random random = new Random(seed);
    int hosts = 2 + random.nextInt(4);
    int size = 3 + random.nextInt(6);
    Script script = new Script();
    List<Integer> ranks = new ArrayList<>(IntStream.range(0, hosts * size).boxed().toList());
    ranks.forEach(rank -> script.lane("host" + rank % hosts, rank, 0));
    Collections.shuffle(ranks, random);
    long light = 0;
    long between = 0;
    for (int i = 0; i < ranks.size(); i++) {
      int from = ranks.get(i);
      int next = ranks.get(i / size * size + (i + 1) % size);
      int other = random.nextInt(ranks.size());
      script.on(from, sink -> sink.send(0, next, 0, 0, 1000, -1));
      script.on(from, sink -> sink.send(0, other, 0, 0, 1, -1));
      light += ranks.indexOf(other) / size == i / size ? 0 : 1;
      between +=
          (from % hosts == next % hosts ? 0 : 1000) + (from % hosts == other % hosts ? 0 : 1);
    }
    Trace trace = Trace.read(script);
    Placement placement = Placement.of(trace, traffic(trace));

    assertThat(placement.bytesBetween()).isEqualTo(between);
    assertThat(placement.bytesWithin()).isEqualTo(1001L * ranks.size() - between);
    if (between == light) {
      assertThat(placement.better()).isNull();
    } else {
      assertThat(placement.better().bytesBetween()).isEqualTo(light);
      assertThat(placement.better().hostsByRank().values())
          .containsExactlyInAnyOrderElementsOf(trace.hostsByRank().values());
    }
  }

  @Test
  void imbalanceComparesBusyTimeAndTakesTotalsForWhatIsNotListed() {
    Script script = Script.ofRanks(2);
    script.call(0, "work", 0, 90, _ -> {});
    script.call(
        1,
        "main",
        0,
        90,
        sink -> sink.unlisted(new UnlistedCalls(Script.region(sink, "MPI_Recv"), 5, 60, 60)));
    Trace trace = Trace.read(script);

    assertThat(Balance.of(trace, Slice.whole(trace)))
        .isEqualTo(new Balance(2, true, 60, 90, 0, 30, 1));
  }

  private static List<Traffic> traffic(Trace trace) {
    return Traffic.of(new Analysis(trace), Slice.whole(trace));
  }
}
