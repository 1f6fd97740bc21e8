/** The fact tables: their schema, their rows, SQL over them and their export as Parquet files. */
package dev.optweave.query.tables;
