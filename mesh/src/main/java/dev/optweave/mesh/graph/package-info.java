/** Which cells touch, which block owns each, and the halos that follow. */
package dev.optweave.mesh.graph;
