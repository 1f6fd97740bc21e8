/** Writes a diff for a terminal, a pull request or a code scanner. */
package dev.optweave.cli.diff;
