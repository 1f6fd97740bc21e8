package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.binary.Binary;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.core.Lane;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.subject.Subject;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Records programs in a test's folder, and reads back their stacks. */
final class RecordBench {
  record Outcome(int status, String out, String err) {}

  /** spin() works for some CPU time, so that a busy machine doesn't change what is sampled. */
  static final String SPIN =
      """
      #define _GNU_SOURCE
      #include <stdio.h>
      #include <stdlib.h>
      #include <time.h>
      #include <unistd.h>
      static volatile double sink;
      static inline __attribute__((always_inline)) void spin(void) {
        struct timespec a, b;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &a);
        do {
          for (int i = 0; i < 500000; i++) sink += i;
          clock_gettime(CLOCK_THREAD_CPUTIME_ID, &b);
        } while ((b.tv_sec - a.tv_sec) * 1000000000 + b.tv_nsec - a.tv_nsec < 150000000);
      }
      #define WORK(name) __attribute__((noinline)) void name(void) { spin(); }
      """;

  final Shell shell;
  final Map<String, String> environment = new HashMap<>();

  RecordBench(Path folder, Path cache) {
    shell = new Shell(folder);
    environment.put("PATH", System.getenv("PATH"));
    environment.put("XDG_DATA_HOME", folder + "/data");
    environment.put("XDG_CACHE_HOME", cache.toString());
  }

  void compile(String name, String source, String flags) {
    shell.write(name + ".c", SPIN + source);
    shell.run("gcc -O2 -g %s.c -o %s %s".formatted(name, name, flags));
  }

  /** For commands that start no program: one that wrote to our streams would disturb the runner. */
  Outcome run(String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(new Terminal(InputStream.nullInputStream(), out, err, environment), words);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Records into a folder, with the file "in" as input. The output holds both of its streams. */
  Outcome record(String folder, String options, String... command) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(InputStream.nullInputStream(), err, err, environment);
    Arguments arguments =
        new Arguments(
            List.of(new RecordCommand().usage()), ("record " + options).strip().split(" "));
    shell.run("touch in");
    ProcessBuilder builder =
        BuildCommand.asUser(List.of(command), terminal)
            .directory(shell.folder().toFile())
            .redirectInput(shell.path("in").toFile())
            .redirectErrorStream(true)
            .redirectOutput(shell.path("out").toFile());
    int status =
        new Recordings(Workspace.Options.DEFAULT, false, terminal)
            .record(shell.path(folder), RecordOptions.plan(arguments), builder);
    return new Outcome(status, shell.run("cat out"), err.toString(UTF_8));
  }

  Workspace workspace(String folder) {
    return Workspace.open(List.of(shell.path(folder)), Workspace.Options.DEFAULT);
  }

  Subject open(String folder) {
    return workspace(folder).subject(null);
  }

  /** The stacks of some lanes as "main;work", of the functions outside the C library. */
  static Set<String> stacks(Subject subject, Predicate<Lane> lanes) {
    Profile profile = subject.requireProfile();
    Frames frames = profile.frames();
    Set<String> stacks = new HashSet<>();
    for (int sample = 0; sample < profile.size(); sample++) {
      List<String> names = new ArrayList<>();
      for (int at = profile.stack(sample); at != Stacks.NONE; at = profile.stacks().caller(at)) {
        int frame = profile.stacks().frame(at);
        if (frames.kind(frame) == Frames.Kind.OFFSET
            && subject.binaries().find(frames.files().get(frames.file(frame))).module()
                instanceof ModuleEntry entry
            && !entry.id().matches("(libc|ld)[.-].*")) {
          Binary binary = entry.module().get().binary();
          if (binary.declarationAt(binary.elf().addressOfOffset(frames.value(frame)))
              instanceof Declaration function) {
            names.addFirst(function.qualifiedName());
          }
        }
      }
      if (lanes.test(profile.lanes().get(profile.lane(sample)))) {
        stacks.add(String.join(";", names));
      }
    }
    return stacks;
  }
}
