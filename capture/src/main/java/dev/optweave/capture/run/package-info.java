/** The run folder: what was run and where, what was sampled, and the files kept with it. */
package dev.optweave.capture.run;
