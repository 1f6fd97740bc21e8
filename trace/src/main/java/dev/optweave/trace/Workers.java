package dev.optweave.trace;

import dev.optweave.core.Parallel;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/** Whoever looks into the many files of a trace as it is opened: our threads, or other machines. */
public interface Workers {
  Workers THREADS =
      new Workers() {
        @Override
        public <T, R> List<R> map(List<T> items, Work<T, R> work) {
          return Parallel.map(items.size(), i -> work.apply(items.get(i)));
        }
      };

  /** Like its items and results, it holds only what is serializable, and paths. */
  interface Work<T, R> extends Function<T, R>, Serializable {}

  /** The results, in the order of the items. */
  <T, R> List<R> map(List<T> items, Work<T, R> work);
}
