/** Ties the cells of a mesh to blocks, and those to the ranks of runs. */
package dev.optweave.weave.mesh;
