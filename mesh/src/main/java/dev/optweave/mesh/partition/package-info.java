/** Divides cells into blocks that are balanced with their halos. */
package dev.optweave.mesh.partition;
