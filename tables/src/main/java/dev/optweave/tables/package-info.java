/** Puts rows into DuckDB, to query them with SQL and to write and read Parquet files. */
package dev.optweave.tables;
