/** Serves the queries and the explorer over HTTP, to the holder of a token. */
package dev.optweave.server;
