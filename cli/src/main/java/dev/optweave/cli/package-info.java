/** The command line: parses arguments into queries and prints their answers. */
package dev.optweave.cli;
