package dev.optweave.query;

import java.util.List;

/** An answer that is a list, which a surface may sort and cut. */
public interface Listing<R> {
  List<R> rows();
}
