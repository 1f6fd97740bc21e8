package dev.optweave.weave.subject;

import dev.optweave.binary.Binary;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.isa.x86.X86;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.ThreadState;
import dev.optweave.profile.Unwinder;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Opens the symbols and lines of each sampled file while another thread is still reading samples.
 */
record ReadAhead(Unwinder unwinder, BinaryFinder finder, Modules modules) implements Unwinder {
  private static final Executor READER =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().factory());

  ReadAhead {
    // The decoder names the stubs. Its tables are loaded while the reader has nothing else to do.
    READER.execute(() -> new X86().decoder(MemorySegment.NULL, 0));
  }

  @Override
  public void begin(LoadedFile file, long offset, ThreadState thread) {
    unwinder.begin(file, offset, thread);
  }

  @Override
  public ThreadState.Step step(LoadedFile file, long offset, ThreadState thread) {
    return unwinder.step(file, offset, thread);
  }

  @Override
  public void expect(LoadedFile file) {
    READER.execute(() -> read(file));
  }

  private void read(LoadedFile file) {
    try {
      if (finder.find(file).elf() instanceof ElfFile elf) {
        Binary binary = modules.binary(elf);
        binary.debugInfo();
        binary.outline();
      }
    } catch (InputException _) {
      // Whoever needs the file meets the same fault, and reports it.
    }
  }
}
