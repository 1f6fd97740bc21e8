/** The folders of Parquet tables that the Spark job writes, and reading them. */
package dev.optweave.weave.digest;
