/** Reads the perf.data files, pipes and folders of Linux perf. */
package dev.optweave.profile.perf;
