/**
 * Reads a command line and writes its help. Nothing here uses reflection: a parser driven by
 * annotations takes longer to start than a small binary takes to analyse.
 */
package dev.optweave.cli.usage;
