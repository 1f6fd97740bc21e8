/** Names for places in a program that outlive the process and, where they can, a rebuild. */
package dev.optweave.weave.anchor;
