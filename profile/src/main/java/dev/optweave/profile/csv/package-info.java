/** Reads a user's table of values per rank. */
package dev.optweave.profile.csv;
