package dev.optweave.spark;

import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Runs the job for several inputs on one cluster, and prints each exit status. */
public final class Submissions {
  private Submissions() {}

  /** Each argument is the words of one job, with commas between them. */
  public static void main(String[] jobs) {
    for (String words : jobs) {
      System.out.println(Job.run(List.of(words.split(","))));
    }
    SparkSession.active().stop();
  }
}
