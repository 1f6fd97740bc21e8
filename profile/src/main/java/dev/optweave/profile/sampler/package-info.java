/** Reads the files of the timer sampler, which stands in for perf. */
package dev.optweave.profile.sampler;
