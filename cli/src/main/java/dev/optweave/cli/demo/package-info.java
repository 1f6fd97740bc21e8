/** Reads and builds the bundled examples. */
package dev.optweave.cli.demo;
