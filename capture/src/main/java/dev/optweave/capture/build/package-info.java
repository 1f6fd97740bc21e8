/** Runs the user's build and takes part in each of its compiler calls. */
package dev.optweave.capture.build;
