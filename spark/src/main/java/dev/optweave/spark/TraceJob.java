package dev.optweave.spark;

import dev.optweave.core.Fingerprint;
import dev.optweave.core.Warnings;
import dev.optweave.trace.CodeAddress;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.Glossary;
import dev.optweave.trace.Region;
import dev.optweave.trace.Site;
import dev.optweave.trace.TraceReader;
import dev.optweave.weave.digest.DigestManifest;
import dev.optweave.weave.digest.TraceRows.RegionRow;
import dev.optweave.weave.digest.TraceRows.SiteRow;
import dev.optweave.weave.subject.Binaries;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.CodePlaces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Digests a trace. Each task reads its group of lanes three times: to learn the names, to post the
 * ends of its messages and collectives, and to analyse them with the other ends.
 */
final class TraceJob {
  static final String MATCHING = "Matching messages and collectives";

  private final Cluster cluster;
  private final Definitions definitions;
  private final int groups;
  private final Broadcast<Parcel<Plan>> plan;
  private final Survey survey;
  private final Steps steps;

  TraceJob(Cluster cluster, TraceReader reader, @Nullable Integer stepCount) {
    this.cluster = cluster;
    definitions = reader.definitions();
    int lanes = definitions.lanes().size();
    Plan planned = new Plan(reader, cluster.groupSize(lanes), cluster.tasksAnExecutor());
    groups = planned.groups();
    plan = cluster.context.broadcast(new Parcel<>(planned));
    cluster.describe("Surveying the lanes");
    survey = survey(cluster.numbers(groups), plan);
    steps = Steps.of(survey.extent(), lanes, stepCount);
  }

  DigestManifest.Traced facts() {
    return new DigestManifest.Traced(definitions.format(), definitions.creator(), steps.nanos());
  }

  /** The rows of all its tables. The binaries name the functions that it knows only by address. */
  JavaRDD<Batch> run(Binaries binaries, Warnings warnings) {
    cluster.describe(MATCHING);
    JavaRDD<Batch> analysed =
        cluster.keep(
            analyse(cluster.numbers(groups), plan, cluster.context.broadcast(survey), steps));
    JavaRDD<Batch> waits = Chains.follow(cluster, plan, analysed, warnings);
    Batch.Packer names = new Batch.Packer();
    definitions.warnings().forEach(names);
    addNames(new CodePlaces(binaries), names);
    return analysed.union(waits).union(cluster.distribute(names));
  }

  private static Survey survey(JavaRDD<Integer> groups, Broadcast<Parcel<Plan>> plan) {
    return groups
        .map(group -> Survey.of(plan.value().shared().read(group, Glossary.EMPTY)))
        .treeReduce(Survey::plus)
        .sorted();
  }

  private static JavaRDD<Batch> analyse(
      JavaRDD<Integer> groups,
      Broadcast<Parcel<Plan>> plan,
      Broadcast<Survey> survey,
      Steps steps) {
    HashPartitioner byGroup = new HashPartitioner(groups.getNumPartitions());
    JavaRDD<Letter> letters =
        groups
            .flatMapToPair(
                group ->
                    post(
                        plan.value().shared(),
                        plan.value().shared().read(group, survey.value().glossary())))
            .partitionBy(byGroup)
            .values();
    JavaRDD<Attendance> answers =
        letters
            .mapPartitions(TraceJob::settle)
            .keyBy(answer -> answer.group)
            .partitionBy(byGroup)
            .values();
    return letters
        .zipPartitions(
            answers, (ends, attendance) -> List.of(new Tuple2<>(ends, attendance)).iterator())
        .mapPartitionsWithIndex(
            (number, mail) -> {
              Tuple2<Iterator<Letter>, Iterator<Attendance>> both = mail.next();
              Group group = plan.value().shared().read(number, survey.value().glossary());
              ShuffledPeers peers = new ShuffledPeers(group, survey.value());
              both._1()
                  .forEachRemaining(
                      letter -> {
                        if (letter instanceof MessageEnds some) {
                          peers.take(some);
                        }
                      });
              both._2().forEachRemaining(peers::take);
              Batch.Packer out = new Batch.Packer();
              new LaneRows(group, peers, out).addAll(survey.value().tracedRanks(), steps);
              return out.finish().iterator();
            },
            false);
  }

  /** A message's end goes to the group of its peer, and a collective to any one group. */
  private static Iterator<Tuple2<Integer, Letter>> post(Plan plan, Group group) {
    return Stream.concat(
            Stream.concat(
                stream(MessageEnds.of(group, true)), stream(MessageEnds.of(group, false))),
            Attendance.of(group).stream())
        .map(
            letter ->
                new Tuple2<Integer, Letter>(
                    switch (letter) {
                      case MessageEnds ends -> plan.groupOf(ends.peer);
                      case Attendance it ->
                          Math.floorMod(
                              Fingerprint.of(it.key.communicator(), it.key.first()), plan.groups());
                    },
                    letter))
        .filter(addressed -> addressed._1() >= 0)
        .iterator();
  }

  private static Stream<Letter> stream(Iterator<? extends Letter> letters) {
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(letters, 0), false);
  }

  private static Iterator<Attendance> settle(Iterator<Letter> letters) {
    Map<Attendance.Key, List<Attendance>> byKey = new HashMap<>();
    letters.forEachRemaining(
        letter -> {
          if (letter instanceof Attendance it) {
            byKey.computeIfAbsent(it.key, _ -> new ArrayList<>()).add(it);
          }
        });
    return byKey.values().stream().flatMap(said -> Attendance.settle(said).stream()).iterator();
  }

  private void addNames(CodePlaces places, Batch.Packer out) {
    Glossary glossary = survey.glossary();
    for (int number = 0; number < glossary.regions().size(); number++) {
      Region region = glossary.regions().get(number);
      CodePlace place = places.definition(region);
      CodeAddress code = region.code();
      out.accept(
          new RegionRow(
              number,
              Objects.requireNonNull(place.name()),
              region.kind(),
              place.file(),
              line(place),
              code == null ? null : code.file().path(),
              code == null ? null : code.file().buildId(),
              code == null ? 0 : code.address()));
    }
    for (int number = 0; number < glossary.sites().size(); number++) {
      Site site = glossary.sites().get(number);
      CodePlace place = places.call(site);
      CodeAddress code = site.returnAddress();
      out.accept(
          new SiteRow(
              number,
              place.file(),
              line(place),
              code == null ? null : code.file().path(),
              code == null ? null : code.file().buildId(),
              code == null ? 0 : code.address()));
    }
  }

  private static int line(CodePlace place) {
    return Objects.requireNonNullElse(place.line(), 0);
  }
}
