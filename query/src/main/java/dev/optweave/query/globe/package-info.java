/** What the explorer's Mesh view draws: cells, blocks and the values that colour them. */
package dev.optweave.query.globe;
