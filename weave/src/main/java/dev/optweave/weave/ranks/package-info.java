/** Takes values per rank from traces and from sampled profiles. */
package dev.optweave.weave.ranks;
