/** Makes a partition of a mesh, and sets it beside the one from before. */
package dev.optweave.query.partition;
