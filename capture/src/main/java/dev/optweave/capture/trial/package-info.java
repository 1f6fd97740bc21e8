/** Compiles, links and times a changed copy of a kept build, in a scratch folder. */
package dev.optweave.capture.trial;
