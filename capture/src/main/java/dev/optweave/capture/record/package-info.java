/** Runs a command under the samplers, here or through a wrapper on the nodes of a cluster. */
package dev.optweave.capture.record;
