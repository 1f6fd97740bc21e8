/** Values per rank, whatever measured them, and their statistics. */
package dev.optweave.profile.ranks;
