/** A whole program's rows as text for people, and as SARIF and DOT for other tools. */
package dev.optweave.cli.code;
