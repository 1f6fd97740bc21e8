/** Turns the run-time addresses and stack copies of a sample into frames in files. */
package dev.optweave.profile.unwind;
